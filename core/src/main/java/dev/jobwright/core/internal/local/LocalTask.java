package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a submission's events say of one task. */
final class LocalTask {
  private JobState state = JobState.PENDING;
  private boolean started;
  private @Nullable Integer exitStatus;
  private @Nullable String whyUnstarted;

  /** The state for which it was stopped before it had exited. The guard stops it as failed. */
  private @Nullable JobState stoppedAs;

  /** Takes a change of state. The exit status may be {@code -}. */
  void change(JobState next, String exit) {
    state = next;
    started |= next == JobState.RUNNING;
    exitStatus = exit.equals("-") ? null : Integer.valueOf(exit);
  }

  /** Takes a note. Throws {@link IllegalArgumentException} if its value is garbled. */
  void note(String word, String value) {
    if (state.isFinal()) {
      return;
    }
    switch (word) {
      case "exited" -> exitStatus = Integer.valueOf(value);
      case "unstarted" -> whyUnstarted = value;
      case "stopping" -> {
        if (stoppedAs == null && exitStatus == null) {
          stoppedAs = JobState.valueOf(value);
        }
      }
      default -> {}
    }
  }

  JobState state() {
    return state;
  }

  boolean hasStarted() {
    return started;
  }

  /** As the supervisor has recorded it. */
  JobStatus.Builder status(JobId id) {
    return status(id, state);
  }

  /** How it ended after its supervisor had died, if the notes tell. */
  Optional<JobStatus.Builder> endWithoutSupervisor(JobId id) {
    if (stoppedAs == JobState.FAILED) {
      // A task that exits with 0 when it is told to stop has not done its work.
      JobStatus.Builder status =
          Integer.valueOf(0).equals(exitStatus)
              ? JobStatus.builder(id, JobState.FAILED)
              : status(id, JobState.FAILED);
      return Optional.of(status.reason("it was stopped, because its supervisor was killed"));
    }
    if (stoppedAs != null) {
      return Optional.of(status(id, stoppedAs));
    }
    return Optional.ofNullable(exitStatus)
        .map(code -> status(id, code == 0 ? JobState.SUCCEEDED : JobState.FAILED));
  }

  private JobStatus.Builder status(JobId id, JobState shown) {
    JobStatus.Builder status = JobStatus.builder(id, shown);
    if (exitStatus != null && shown.isFinal()) {
      Statuses.exited(status, exitStatus);
    }
    if (shown == JobState.SKIPPED) {
      status.reason("a job before it did not end as it asks");
    } else if (shown == JobState.HELD) {
      status.reason("it was held by its user");
    } else if (shown == JobState.FAILED && whyUnstarted != null) {
      status.reason("its directory or log could not be opened: " + whyUnstarted);
    }
    return status;
  }
}
