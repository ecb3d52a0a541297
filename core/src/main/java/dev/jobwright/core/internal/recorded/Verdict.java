package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** How a job or task that has left the queue ended, from the best evidence that there is. */
record Verdict(JobId id, JobRecord job, OptionalInt index, TaskRecord task) {
  static final String STOPPED = "it was told to stop from outside";
  static final String NEVER_RAN =
      "it left the queue without running: it was deleted, or could not start or write its record";

  /**
   * Those of the signals with which a scheduler warns or kills: KILL, USR1, USR2, TERM and XCPU.
   */
  private static final Set<Integer> SIGNALLED = Set.of(137, 138, 140, 143, 152);

  Verdict(JobId id, JobRecord job, OptionalInt index) {
    this(id, job, index, job.task(index));
  }

  /**
   * Whether it was skipped, or cancelled before its start. It will not run, even if still listed.
   */
  boolean isWithdrawn() {
    return task.skipped().isPresent() || (job.isCancelled(index) && task.started().isEmpty());
  }

  /** The status, if the record alone settles it. */
  Optional<JobStatus> recorded() {
    if (task.text("succeeded").isPresent()) {
      return Optional.of(JobStatus.builder(id, JobState.SUCCEEDED).exitCode(0).build());
    }
    if (task.skipped().isPresent()) {
      return task.skipped().map(why -> status(JobState.SKIPPED, why));
    }
    if (task.exitStatus().isPresent() && !mayBeSchedulersWork()) {
      return Optional.of(ended(JobState.FAILED).build());
    }
    if (job.isCancelled(index)) {
      return Optional.of(ended(JobState.CANCELLED).build());
    }
    return task.text("failure").map(why -> status(JobState.FAILED, why));
  }

  /**
   * The status otherwise.
   *
   * @param history what the scheduler remembers of it
   * @param unmet the dependency for which the scheduler would have deleted it
   */
  JobStatus inferred(Optional<JobStatus> history, Optional<String> unmet) {
    if (task.started().isEmpty()) {
      return unmet
          .map(why -> status(JobState.SKIPPED, why))
          // A success that the job has not recorded is one of the scheduler's own steps.
          .or(() -> history.filter(end -> !end.succeeded()).map(this::withoutStart))
          .orElseGet(() -> status(JobState.CANCELLED, NEVER_RAN));
    }
    Optional<JobStatus> told = history.filter(end -> !end.succeeded());
    if (told.filter(end -> end.state() != JobState.FAILED).isPresent()) {
      return told.get();
    }
    String cause = task.text("cause").orElse("");
    if (cause.equals("deleted")) {
      return ended(JobState.CANCELLED).reason("it was deleted from outside Jobwright").build();
    }
    if (cause.equals("time") || (cause.isEmpty() && task.reachedLimit())) {
      return ended(JobState.TIMED_OUT).reason("it was stopped at its time limit").build();
    }
    if (task.exitStatus().isPresent() || task.wasStopped()) {
      JobStatus.Builder status = ended(JobState.FAILED);
      if (task.wasStopped()) {
        status.reason(cause.isEmpty() ? STOPPED : "it was stopped: " + cause);
      }
      told.flatMap(JobStatus::reason).ifPresent(status::reason);
      return status.build();
    }
    String node = task.node().orElse("a node");
    return told.orElseGet(
        () ->
            status(
                JobState.LOST,
                "it started on "
                    + node
                    + " and recorded no end: it was killed, or its node failed"));
  }

  /** The recorder exits with 1 if it cannot write. */
  private JobStatus withoutStart(JobStatus end) {
    return end.exitCode().equals(OptionalInt.of(1)) && end.reason().isEmpty()
        ? end.toBuilder()
            .reason("it did not run: its node could not write to " + job.path())
            .build()
        : end;
  }

  private boolean mayBeSchedulersWork() {
    return task.wasStopped() || SIGNALLED.contains(task.exitStatus().orElse(0));
  }

  private JobStatus status(JobState state, String reason) {
    return JobStatus.builder(id, state).reason(reason).build();
  }

  private JobStatus.Builder ended(JobState state) {
    JobStatus.Builder status = JobStatus.builder(id, state);
    task.exitStatus().ifPresent(code -> Statuses.exited(status, code));
    if (state == JobState.FAILED) {
      task.earlyError().ifPresent(error -> status.reason("it could not start: " + error));
    }
    return status;
  }
}
