package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** How a job or task that has left the queue ended, from the best evidence that there is. */
record Verdict(JobId id, JobRecord job, OptionalInt index, TaskRecord task) {
  /** NFS may hide a new file for a minute, and a scheduler's history lags less than that. */
  static final Duration LAG = Duration.ofSeconds(70);

  Verdict(JobId id, JobRecord job, OptionalInt index) {
    this(id, job, index, job.task(index));
  }

  /** The status, if the record alone settles it. */
  Optional<JobStatus> recorded() {
    if (task.skipped().isPresent()) {
      return Optional.of(status(JobState.SKIPPED).reason(task.skipped().get()).build());
    }
    if (task.exitStatus().equals(OptionalInt.of(0)) && !task.wasStopped()) {
      return Optional.of(status(JobState.SUCCEEDED).exitCode(0).build());
    }
    if (task.exitStatus().isPresent() && !mayBeSchedulersWork()) {
      return Optional.of(ended(JobState.FAILED).build());
    }
    return job.isCancelled(index)
        ? Optional.of(ended(JobState.CANCELLED).build())
        : Optional.empty();
  }

  boolean hasStarted() {
    return task.started().isPresent();
  }

  /**
   * The status otherwise; empty while better evidence may still turn up.
   *
   * @param history what the scheduler remembers of it
   * @param unmet the dependency for which the scheduler would have deleted it
   */
  Optional<JobStatus> inferred(Optional<JobStatus> history, Optional<String> unmet) {
    if (!hasStarted() && unmet.isPresent()) {
      return Optional.of(status(JobState.SKIPPED).reason(unmet.get()).build());
    }
    // The scheduler saw only the recorder's exit status, which is the script's only up to a point.
    Optional<JobStatus> told = history.filter(end -> !end.succeeded() || !task.wasStopped());
    if (told.filter(end -> end.state() != JobState.FAILED).isPresent()) {
      return told;
    }
    if (told.isPresent() && task.exitStatus().isEmpty()) {
      return told.filter(end -> !hasStarted() || isOverdue() || end.signal().isPresent());
    }
    if (told.isPresent()) {
      JobStatus.Builder status = ended(JobState.FAILED);
      told.get().reason().ifPresent(status::reason);
      return Optional.of(status.build());
    }
    if (task.reachedLimit()) {
      return Optional.of(
          ended(JobState.TIMED_OUT).reason("it was stopped at its time limit").build());
    }
    if (task.exitStatus().isPresent()) {
      JobStatus.Builder status = ended(JobState.FAILED);
      if (task.wasStopped()) {
        status.reason("it was told to stop: deleted from outside, or over one of its limits");
      }
      return Optional.of(status.build());
    }
    if (!isOverdue()) {
      return Optional.empty();
    }
    return Optional.of(
        hasStarted()
            ? status(JobState.LOST)
                .reason(
                    "it started on "
                        + task.node().orElse("a node")
                        + " and recorded no end: it was killed, or its node failed")
                .build()
            : status(JobState.CANCELLED)
                .reason("it left the queue without running: it was deleted, or could not start")
                .build());
  }

  /** A scheduler stops a job by signals. */
  private boolean mayBeSchedulersWork() {
    return task.wasStopped() || task.text("signal").isPresent();
  }

  private boolean isOverdue() {
    return job.missedFor(index).filter(time -> time.compareTo(LAG) >= 0).isPresent();
  }

  private JobStatus.Builder status(JobState state) {
    return JobStatus.builder(id, state);
  }

  private JobStatus.Builder ended(JobState state) {
    JobStatus.Builder status = status(state);
    task.exitStatus().ifPresent(code -> Statuses.exited(status, code));
    return status;
  }
}
