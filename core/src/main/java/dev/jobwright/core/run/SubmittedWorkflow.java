package dev.jobwright.core.run;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A workflow that a {@link Scheduler} has taken. Immutable and thread-safe. */
public final class SubmittedWorkflow {
  private final Scheduler scheduler;
  private final Map<String, JobId> ids;
  private final Set<String> handlers;
  private final List<Diagnostic> warnings;

  private SubmittedWorkflow(
      Scheduler scheduler,
      Map<String, JobId> ids,
      Set<String> handlers,
      List<Diagnostic> warnings) {
    this.scheduler = scheduler;
    this.handlers = handlers;
    this.ids = Copies.ordered(ids);
    this.warnings = List.copyOf(warnings);
  }

  /**
   * For implementations of {@link Scheduler}, and for following a workflow again from its stored
   * {@link #ids()}. Any skipped job counts as a failure, so for a workflow with failure handlers
   * use the form that takes the workflow.
   */
  public static SubmittedWorkflow of(
      Scheduler scheduler, Map<String, JobId> ids, List<Diagnostic> warnings) {
    return new SubmittedWorkflow(scheduler, ids, Set.of(), warnings);
  }

  /**
   * Like {@link #of(Scheduler, Map, List)}, but a skipped failure handler of this workflow does not
   * count as a failure.
   */
  public static SubmittedWorkflow of(
      Scheduler scheduler, Workflow workflow, Map<String, JobId> ids, List<Diagnostic> warnings) {
    return new SubmittedWorkflow(scheduler, ids, WorkflowGraph.of(workflow).handlers(), warnings);
  }

  /** The id of each job, by name, in the workflow's order. */
  public Map<String, JobId> ids() {
    return ids;
  }

  /** The warnings and notes of its rendering and submission. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /**
   * One of its jobs.
   *
   * @throws RefusedException if none has this name
   */
  public SubmittedJob job(String name) {
    JobId id = ids.get(name);
    if (id == null) {
      throw Require.refusal(
          CoreCode.UNKNOWN_REFERENCE,
          "name",
          "no job is named " + Report.quote(name),
          "use one of the names in ids()");
    }
    return scheduler.job(id);
  }

  /** Asks the scheduler about all its jobs. */
  public WorkflowStatus status() {
    return byName(scheduler.status(ids.values()));
  }

  /**
   * Waits until every job has ended or been skipped.
   *
   * @throws TimeoutException with the unfinished jobs in its message; they keep running
   */
  public WorkflowStatus await(Duration timeout) throws InterruptedException, TimeoutException {
    return await(timeout, status -> {});
  }

  /**
   * Like {@link #await(Duration)}, and tells the listener of each change, as {@link
   * Scheduler#watch} does.
   */
  public WorkflowStatus await(Duration timeout, Consumer<JobStatus> listener)
      throws InterruptedException, TimeoutException {
    return byName(Waiting.await(scheduler, ids.values(), timeout, listener));
  }

  /** The statuses, once all are final. Cancelling the future leaves the jobs running. */
  public CompletableFuture<WorkflowStatus> future() {
    return Waiting.future(scheduler, ids.values(), this::byName);
  }

  /** Asks for all its jobs to be stopped, and does not wait. */
  public void cancel() {
    scheduler.cancel(ids.values());
  }

  /** Whether the other has the same ids, whichever client they are followed through. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SubmittedWorkflow run && ids.equals(run.ids);
  }

  @Override
  public int hashCode() {
    return ids.hashCode();
  }

  @Override
  public String toString() {
    return ids.toString();
  }

  private WorkflowStatus byName(Map<JobId, JobStatus> statuses) {
    Map<String, JobStatus> named = new LinkedHashMap<>();
    ids.forEach((name, id) -> named.put(name, Objects.requireNonNull(statuses.get(id))));
    return WorkflowStatus.of(Collections.unmodifiableMap(named), handlers);
  }
}
