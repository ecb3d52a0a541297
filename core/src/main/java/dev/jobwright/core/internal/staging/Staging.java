package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.staging.MadeFiles.Earlier;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.Upload;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Sends the files that jobs read to a host that has a staging directory.
 *
 * @param hasKey whether the submission has a key
 * @param isQueuedAlready whether an earlier submission under the same key has queued jobs, whose
 *     files must not change under them
 */
public record Staging(Transport host, boolean hasKey, BooleanSupplier isQueuedAlready) {
  /** Where a plan that is only checked would lie. */
  private static final String NO_FOLDER = ".jobwright/check";

  private static final String NOTE = "run.staged";

  public Staging(Transport host) {
    this(host, false, () -> false);
  }

  /** The same, for a submission that may have a key. */
  public Staging underKey(Optional<String> key, Runs runs) {
    return new Staging(
        host,
        key.isPresent(),
        () -> key.flatMap(runs::withKey).filter(run -> !run.ids().isEmpty()).isPresent());
  }

  /** Returns the warnings. */
  public List<Diagnostic> send(JobSpec job, JobSubmitter submitter) {
    return send(
        new Report(job),
        plan -> {
          plan.add(
              "", files(job), required(job, submitter.site(), submitter.templates()), Earlier.NONE);
          return Map.of("", job);
        },
        List.of(),
        submitter,
        () -> submitter.plan(job, NO_FOLDER));
  }

  /** Returns the warnings. */
  public List<Diagnostic> send(Workflow workflow, JobSubmitter submitter) {
    return send(
        new Report(workflow),
        plan -> addAll(WorkflowGraph.of(workflow), List.of(), submitter, plan),
        List.of(),
        submitter,
        () -> submitter.plan(workflow, NO_FOLDER));
  }

  /**
   * For the jobs that a resumed run queues again. The outputs of the run's first jobs stay as they
   * are on the host, even where a job reads them and this machine has an older copy.
   *
   * @return the warnings
   */
  public List<Diagnostic> sendAgain(Workflow again, List<JobSpec> first, JobSubmitter submitter) {
    PathValues values = new PathValues(host);
    List<StagedFiles> earlier = first.stream().map(job -> new StagedFiles(job, values)).toList();
    return send(
        new Report(again),
        plan -> addAll(WorkflowGraph.of(again), earlier, submitter, plan),
        earlier,
        submitter,
        () -> {});
  }

  /** The plan with a note that its files were staged, if they were. */
  public RunPlan noteIn(RunPlan plan) {
    return host.staging().isEmpty()
        ? plan
        : plan.withNotes(() -> List.of(new TextFile(NOTE, "staged\n", false)));
  }

  public static boolean wasStaged(Runs runs, RunRecord run) {
    return runs.note(run.folder(), NOTE).isPresent();
  }

  /**
   * Sends what has changed.
   *
   * @param addJobs fills the plan, and returns the jobs by the prefixes of their fields
   * @param check throws if the jobs are refused, so that nothing is sent for them
   */
  private List<Diagnostic> send(
      Report report,
      Function<StagingPlan, Map<String, JobSpec>> addJobs,
      List<StagedFiles> earlier,
      JobSubmitter submitter,
      Runnable check) {
    if (host.staging().isEmpty()) {
      return List.of();
    }
    try {
      if (isQueuedAlready.getAsBoolean()) {
        return List.of();
      }
      check.run();
      StagingPlan plan = plan(report);
      plan.lookForTheRest(mayComeLater(addJobs.apply(plan), submitter));
      report.orThrow();
      plan.files()
          .forEach(
              (folder, files) ->
                  new Upload(host).sendInto(folder, new HostFiles(host).changed(folder, files)));
      plan.reportLeftovers(earlier);
      return report.diagnostics();
    } catch (SchedulerException e) {
      // Under a key, an earlier call may have queued the run.
      throw new SubmissionException(
          String.valueOf(e.getMessage()), Map.of(), hasKey && e.isRetryable(), e.isRetryable());
    }
  }

  /** The dry run of a job, as if its files had been sent. */
  public List<Diagnostic> dryRun(JobSpec job, Function<JobSpec, List<Diagnostic>> dryRun) {
    List<Diagnostic> found = dryRun.apply(job);
    if (host.staging().isEmpty()) {
      return found;
    }
    Report own = new Report(job);
    StagingPlan plan = plan(own);
    plan.add("", files(job), required(job, Site.unknown(), Templates.standard()), Earlier.NONE);
    plan.lookForTheRest(field -> hasNote(found, field));
    return Copies.plusAll(new StagedDryRun(job, plan).correct(found, dryRun), own.diagnostics());
  }

  private StagingPlan plan(Report report) {
    Path root = host.staging().orElseThrow();
    if (!Files.isDirectory(root)) {
      report.error(
          RunCode.MISSING_FILE,
          "",
          "the staging directory " + root + " does not exist",
          "name the folder that holds the job's files");
      report.orThrow();
    }
    return new StagingPlan(host, root, report);
  }

  private StagedFiles files(JobSpec job) {
    return new StagedFiles(job, new PathValues(host));
  }

  /** A job that waits for others requires nothing, and is not sent what other jobs declare. */
  private Map<String, JobSpec> addAll(
      WorkflowGraph graph, List<StagedFiles> earlier, JobSubmitter submitter, StagingPlan plan) {
    PathValues values = new PathValues(host);
    Map<String, JobSpec> jobs = new LinkedHashMap<>();
    MadeFiles made = new MadeFiles();
    earlier.forEach(made::add);
    Earlier kept = made.soFar();
    for (int position : graph.order()) {
      JobSpec job = graph.job(position);
      String prefix = WorkflowGraph.field(position) + ".";
      StagedFiles files = new StagedFiles(job, values);
      boolean waits = !graph.parents(position).isEmpty();
      plan.add(
          prefix,
          files,
          waits ? Map.of() : required(job, submitter.site(), submitter.templates()),
          waits ? made.soFar() : kept);
      made.add(files);
      jobs.put(prefix, job);
    }
    return jobs;
  }

  private static Map<String, RequiredFile.Kind> required(
      JobSpec job, Site site, Templates templates) {
    return RequiredFile.in(job, site, templates).stream()
        .filter(file -> !file.mayBeMadeEarlier())
        .collect(Collectors.toMap(RequiredFile::field, RequiredFile::kind, (a, b) -> a));
  }

  /** Only the scheduler's module knows whether a native option makes a job wait for another. */
  private static Predicate<String> mayComeLater(Map<String, JobSpec> jobs, JobSubmitter submitter) {
    Map<String, List<Diagnostic>> dryRuns = new HashMap<>();
    return field ->
        jobs.entrySet().stream()
            .filter(job -> field.startsWith(job.getKey()))
            .anyMatch(
                job ->
                    hasNote(
                        dryRuns.computeIfAbsent(
                            job.getKey(), prefix -> submitter.dryRun(job.getValue())),
                        field.substring(job.getKey().length())));
  }

  private static boolean hasNote(List<Diagnostic> found, String field) {
    return found.stream()
        .anyMatch(
            one ->
                one.code().equals(RunCode.MISSING_FILE.id())
                    && one.severity() == Diagnostic.Severity.NOTE
                    && one.field().equals(field));
  }
}
