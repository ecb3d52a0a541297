package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The part of a client that is the same for every scheduler. Public clients delegate to it. */
public final class ClusterClient implements Scheduler {
  private final Transport host;
  private final JobSubmitter submitter;
  private final JobControl control;
  private final Poller poller;

  public ClusterClient(Transport host, JobSubmitter submitter, JobControl control) {
    this.host = host;
    this.submitter = submitter;
    this.control = control;
    this.poller = control.newPoller();
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    JobSubmitter.Receipt receipt = submitter.submit(job);
    JobId id = Objects.requireNonNull(receipt.ids().get(job.name()));
    return SubmittedJob.of(this, id, Staging.withoutDirectoryNotes(receipt.warnings()));
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    JobSubmitter.Receipt receipt = submitter.submit(workflow);
    return SubmittedWorkflow.of(
        this, receipt.ids(), Staging.withoutDirectoryNotes(receipt.warnings()));
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return Report.of(() -> Staging.withoutDirectoryNotes(submitter.dryRun(job)));
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    return control.status(ids);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    ids.forEach(control::checkId);
    return poller.watch(ids, listener);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    control.cancel(ids);
    poller.hurry();
  }

  @Override
  public String stdout(JobId id) {
    return host.readLogs(control.logPaths(id, false));
  }

  @Override
  public String stderr(JobId id) {
    return host.readLogs(control.logPaths(id, true));
  }
}
