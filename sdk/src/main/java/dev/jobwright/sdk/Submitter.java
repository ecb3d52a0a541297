package dev.jobwright.sdk;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Submits a file, whether it holds a job or a workflow. Immutable and thread-safe.
 *
 * <pre>{@code
 * Submitter.to(SlurmScheduler.at(site)).submit(Path.of("pipeline.yaml")).await(Duration.ofHours(1));
 * }</pre>
 */
public final class Submitter {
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

  /** The file's own mistakes, or else the scheduler's dry run of its job or workflow. */
  public List<Diagnostic> dryRun(Path file) {
    return Report.of(
        () -> {
          Document document = files.read(file, Kind.JOB);
          return document.value() instanceof Workflow
              ? scheduler.dryRun(document.valueAs(Workflow.class))
              : scheduler.dryRun(document.valueAs(JobSpec.class));
        });
  }
}
