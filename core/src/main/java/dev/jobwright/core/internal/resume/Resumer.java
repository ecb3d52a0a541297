package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.RunRequest;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.staging.SecretsOnHost;
import dev.jobwright.core.internal.staging.Staging;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Resumes runs. What is queued again is a run like any other, under a key that is derived from the
 * first. Its folder has all that was decided, so a later call only completes it.
 */
public final class Resumer {
  private static final Duration CANCELLING = Duration.ofMinutes(2);

  private final Client client;
  private final Runs runs;

  public Resumer(Client client) {
    this.client = client;
    this.runs = client.runs();
  }

  public SubmittedWorkflow resume(JobId id, List<ResumeOption> options) {
    String handle = client.control().handle(id);
    RunRecord record =
        runs.withHandle(handle)
            .orElseThrow(
                () ->
                    Require.refusal(
                        CoreCode.UNKNOWN_REFERENCE,
                        "id",
                        "no run in this directory has queued " + id,
                        "resume it from the directory that it was submitted from; a run that was"
                            + " cleaned cannot be resumed"));
    return resume(record, options);
  }

  /** The same as {@link Client#resume}, for a run of the client's scheduler. */
  public SubmittedWorkflow resume(RunRecord record, List<ResumeOption> given) {
    Set<ResumeOption> options = EnumSet.noneOf(ResumeOption.class);
    options.addAll(given);
    Optional<RunRecord> earlier = runs.withKey(Resumption.keyFor(record));
    if (earlier.isPresent()) {
      Resumption decided = Resumption.read(runs, earlier.get());
      if (decided.options().equals(options)) {
        return complete(earlier.get(), decided);
      }
      discardUnlessQueued(earlier.get(), record);
    }
    Optional<String> resumed = Resumption.resumedBy(record).filter(any -> hasBrokenOff(record));
    if (resumed.isEmpty()) {
      return begin(record, options);
    }
    // Refuses records that resume each other in a circle.
    Resumption.first(runs, record);
    return resume(runs.read(resumed.get()), given);
  }

  private SubmittedWorkflow begin(RunRecord record, Set<ResumeOption> options) {
    RunDescription run = RunDescription.read(runs, record);
    Map<String, JobStatus> ends = ends(record);
    Growth growth =
        new Growth(
            client::usage,
            id -> client.usageReport(id).granted(),
            new SiteLimits(client.submitter(), run.site(), run.templates()));
    Function<Map<String, JobStatus>, ResumePlan> planner =
        statuses ->
            ResumePlan.of(run.workflow(), statuses, options, job -> withRows(job, record), growth);
    if (options.contains(ResumeOption.GROW) && cancelStuck(run, ends, planner)) {
      ends = ends(record);
    }
    ResumePlan plan = MendedClasses.stage(planner.apply(ends), record, client);
    Resumption decided = decide(record, run, ends, plan, options);
    if (plan.workflow().isEmpty()) {
      return decided.whole(client, Map.of(), List.of());
    }
    RunRecord first = Resumption.first(runs, record);
    Report report = new Report();
    SourceNotes.warnOfChanges(runs, first, report);
    stageAgain(first, plan.workflow().get(), report);
    if (!record.isWhollyQueued()) {
      runs.close(record);
    }
    return queue(
        Resumption.keyFor(record), run.with(plan.workflow().get()), decided, report.diagnostics());
  }

  /** Sends what has been mended on this machine, or warns that a staged run goes without. */
  private void stageAgain(RunRecord record, Workflow again, Report report) {
    if (client.host().staging().isPresent()) {
      List<JobSpec> first =
          RunDescription.read(runs, record).jobs().stream()
              .map(job -> withRows(job, record))
              .toList();
      report.addAll(new Staging(client.host()).sendAgain(again, first, client.submitter()));
    } else if (Staging.wasStaged(runs, record)) {
      report.warning(
          RunCode.RESUME,
          "",
          "the run was staged, but is resumed with the files that are on " + client.host() + " now",
          "to send changed files, resume with --stage, or through a host that has stagingFrom");
    }
  }

  /** Ends a run that is {@link HeldForMemory}, but only once it is known that its jobs can grow. */
  private boolean cancelStuck(
      RunDescription run,
      Map<String, JobStatus> statuses,
      Function<Map<String, JobStatus>, ResumePlan> planner) {
    List<JobId> stuck =
        HeldForMemory.stuck(run.workflow(), statuses, client).stream().map(JobStatus::id).toList();
    if (stuck.isEmpty()) {
      return false;
    }
    Map<String, JobStatus> cancelled = new LinkedHashMap<>(statuses);
    cancelled.replaceAll(
        (name, job) -> job.isFinal() ? job : job.toBuilder().state(JobState.CANCELLED).build());
    ResumePlan unused = planner.apply(cancelled);
    client.cancel(stuck);
    if (!Ending.await(client, stuck, CANCELLING)) {
      throw new SchedulerException(
          "the jobs that were held for their memory are cancelled, but have not ended yet: "
              + stuck);
    }
    return true;
  }

  private Resumption decide(
      RunRecord record,
      RunDescription run,
      Map<String, JobStatus> ends,
      ResumePlan plan,
      Set<ResumeOption> options) {
    Map<String, Optional<JobId>> jobs = new LinkedHashMap<>();
    Set<String> handlers = new TreeSet<>(WorkflowGraph.of(run.workflow()).handlers());
    if (Resumption.resumedBy(record).isPresent()) {
      Resumption before = Resumption.read(runs, record);
      jobs.putAll(before.earlier());
      handlers.addAll(before.handlers());
    }
    for (Workflow.Node job : run.workflow().jobs()) {
      jobs.put(job.name(), Optional.ofNullable(ends.get(job.name())).map(JobStatus::id));
    }
    plan.workflow()
        .ifPresent(again -> again.jobs().forEach(job -> jobs.put(job.name(), Optional.empty())));
    jobs.keySet().removeAll(plan.leftOut());
    return new Resumption(options, jobs, handlers, plan.notes());
  }

  /** Returns the jobs of an earlier call, and first queues those that it did not. */
  private SubmittedWorkflow complete(RunRecord record, Resumption decided) {
    if (record.isWhollyQueued() && !runs.summarize(record).isHeld() && runs.stillKnows(record)) {
      record.ids().forEach((name, id) -> client.listener().queued(name, id, /* earlier= */ true));
      Report report = new Report();
      report.note(
          RunCode.RESUME,
          "",
          "nothing is queued: the run has been resumed already, as "
              + record.ids().values().stream()
                  .findFirst()
                  .map(JobId::toString)
                  .orElse(record.folder()),
          "if that fails too, resume its id");
      return decided.whole(client, record.ids(), report.diagnostics());
    }
    RunDescription run = RunDescription.read(runs, record);
    Workflow.Builder workflow = Workflow.builder(record.name());
    for (Workflow.Node node : run.workflow().jobs()) {
      ResumePlan.add(workflow, withRows(node.job(), record), node.conditions());
    }
    return queue(record.key().orElseThrow(), run.with(workflow.build()), decided, List.of());
  }

  /** The jobs were staged for the first run, so they are queued as they are. */
  private SubmittedWorkflow queue(
      String key, RunDescription run, Resumption decided, List<Diagnostic> earlier) {
    JobSubmitter submitter = client.submitter().with(run.site(), run.templates());
    Workflow workflow = run.workflow();
    List<JobSpec> jobs = run.jobs();
    client.listener().begins(jobs);
    Report report = new Report();
    report.addAll(earlier);
    QueueLimit.check(jobs, run.site(), report);
    Report secrets = new Report(workflow);
    new SecretsOnHost(client.host(), submitter.runsOnHost()).of(workflow).check(secrets);
    report.addAll(secrets.diagnostics());
    List<Diagnostic> warnings = report.orThrow();
    Optional<Workflow> whole = Optional.of(workflow).filter(any -> run.isWorkflow());
    Function<String, RunPlan> planner =
        folder -> {
          RunPlan plan =
              run.isWorkflow()
                  ? submitter.plan(workflow, folder)
                  : submitter.plan(jobs.get(0), folder);
          return RunDescription.addTo(plan, whole, jobs, submitter)
              .withNotes(() -> List.of(decided.asNote()));
        };
    Set<String> handlers = WorkflowGraph.of(workflow).handlers();
    Runs.Receipt receipt =
        runs.submit(
            new RunRequest(
                workflow.name(), Optional.of(key), jobs, handlers, planner, client.listener()),
            client::status);
    return decided.whole(client, receipt.ids(), receipt.warningsWith(warnings));
  }

  /** Lets a run be resumed in another way, after the scheduler has refused the first. */
  private void discardUnlessQueued(RunRecord resumption, RunRecord resumed) {
    Runs.Summary summary = runs.summarize(resumption);
    if (!summary.ids().isEmpty()
        || !summary.inDoubt().isEmpty()
        || runs.remove(List.of(resumption)).isEmpty()) {
      throw conflict(
          resumed,
          "has been resumed already with other options, as " + resumption.folder(),
          "resume that run once it has ended"
              + summary.ids().values().stream().findFirst().map(id -> ", by " + id).orElse(""));
    }
  }

  /**
   * Whether its submitter stopped half-way, and nothing has failed since that would bar the rest.
   */
  private boolean hasBrokenOff(RunRecord record) {
    Runs.Summary summary = runs.summarize(record);
    return (!record.isWhollyQueued() || summary.isHeld())
        && client.status(summary.ids().values()).values().stream()
            .noneMatch(status -> status.isFinal() && !status.succeeded());
  }

  /** The status of each job that was queued, by name. */
  private Map<String, JobStatus> ends(RunRecord record) {
    Runs.Summary summary = runs.summarize(record);
    if (record.isBusy() && !record.isWhollyQueued()) {
      throw conflict(record, "is still being submitted", "wait for it to end");
    }
    if (!summary.inDoubt().isEmpty()) {
      throw conflict(
          record,
          "may have queued " + Report.quote(summary.inDoubt().iterator().next()),
          "try again when the scheduler answers");
    }
    if (summary.ids().isEmpty()) {
      throw conflict(record, "has queued nothing", "submit it again");
    }
    // A number that has gone to another job must not tell how this one ended.
    Map<JobId, JobStatus> statuses =
        runs.stillKnows(record) ? client.status(summary.ids().values()) : Map.of();
    Map<String, JobStatus> ends = new LinkedHashMap<>();
    summary.ids().forEach((name, id) -> ends.put(name, statuses.getOrDefault(id, forgotten(id))));
    return ends;
  }

  private static JobStatus forgotten(JobId id) {
    return JobStatus.builder(id, JobState.LOST)
        .reason("its state has been removed or is kept elsewhere")
        .build();
  }

  /** Rows keep their positions, so a copy of one stands for those that do not run. */
  private JobSpec withRows(JobSpec job, RunRecord record) {
    if (!record.hasRows(job.name())) {
      return job;
    }
    Map<Integer, Map<String, String>> kept = runs.rows(record, job.name());
    int[] indices = Jobs.array(job).orElseThrow().indices().toArray();
    List<Map<String, String>> rows = new ArrayList<>();
    for (int index : indices) {
      Map<String, String> row = kept.get(index);
      if (row == null) {
        throw RunDescription.damaged(
            "the table of " + Report.quote(job.name()) + " in " + record.folder());
      }
      rows.addAll(Collections.nCopies(index + 1 - rows.size(), row));
    }
    return job.toBuilder().rows(rows).build();
  }

  private static RefusedException conflict(RunRecord record, String what, String remedy) {
    return Require.refusal(
        CoreCode.CONFLICT, "run", "the run in " + record.folder() + " " + what, remedy);
  }
}
