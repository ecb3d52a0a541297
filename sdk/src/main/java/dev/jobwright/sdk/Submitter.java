package dev.jobwright.sdk;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Submits a file, whether it holds a job or a workflow. Immutable and thread-safe.
 *
 * <pre>{@code
 * Submitter.to(SlurmScheduler.at(site)).submit(Path.of("pipeline.yaml")).await(Duration.ofHours(1));
 * }</pre>
 */
public final class Submitter {
  private static final Pattern MISSING_FILE =
      Pattern.compile("Executable file .* does not exist|No such (file or )?directory");

  private final Scheduler scheduler;
  private final SpecFiles files;

  private Submitter(Scheduler scheduler, SpecFiles files) {
    this.scheduler = Objects.requireNonNull(scheduler, "scheduler");
    this.files = Objects.requireNonNull(files, "files");
  }

  /** For this scheduler. */
  public static Submitter to(Scheduler scheduler) {
    return new Submitter(scheduler, SpecFiles.create());
  }

  /** The same submitter, reading files with this reader and its parameters. */
  public Submitter withFiles(SpecFiles files) {
    return new Submitter(scheduler, files);
  }

  /**
   * Reads a file and submits it. A job file counts as a workflow of one job.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public SubmittedWorkflow submit(Path file) {
    Document document = files.read(file, Kind.JOB);
    if (document.value() instanceof Workflow) {
      return scheduler.submit(document.valueAs(Workflow.class));
    }
    JobSpec job = document.valueAs(JobSpec.class);
    SubmittedJob submitted = scheduler.submit(job);
    return SubmittedWorkflow.of(
        scheduler, Map.of(job.name(), submitted.id()), submitted.warnings());
  }

  /** The file's own mistakes, or else {@link Scheduler#dryRun} of each job in it. */
  public List<Diagnostic> dryRun(Path file) {
    return Report.of(
        () -> {
          Document document = files.read(file, Kind.JOB);
          return document.value() instanceof Workflow
              ? dryRun(document.valueAs(Workflow.class))
              : scheduler.dryRun(document.valueAs(JobSpec.class));
        });
  }

  private List<Diagnostic> dryRun(Workflow workflow) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    graph.renderEach(report, job -> new ArtifactSet(List.of(), dryRun(graph, job), List.of()));
    return report.diagnostics();
  }

  private List<Diagnostic> dryRun(WorkflowGraph graph, int job) {
    return scheduler.dryRun(graph.job(job)).stream()
        .map(found -> graph.parents(job).isEmpty() ? found : tolerateMissingFile(found))
        .toList();
  }

  /** A file that is missing now may be made by an earlier job, so that is no error. */
  private static Diagnostic tolerateMissingFile(Diagnostic found) {
    if (found.code().equals(RunCode.MISSING_FILE.id())
        && found.severity() != Diagnostic.Severity.NOTE) {
      return Finding.of(
          Diagnostic.Severity.NOTE,
          RunCode.MISSING_FILE,
          found.field(),
          found.message(),
          "unless an earlier job provides it, " + found.remedy());
    }
    return found.code().equals(RunCode.SCHEDULER_REFUSED.id())
            && MISSING_FILE.matcher(found.message()).find()
        ? Finding.of(
            Diagnostic.Severity.WARNING,
            RunCode.SCHEDULER_REFUSED,
            found.field(),
            found.message(),
            "check that an earlier job makes it")
        : found;
  }
}
