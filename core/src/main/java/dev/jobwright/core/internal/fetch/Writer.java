package dev.jobwright.core.internal.fetch;

import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.OptionalInt;

/**
 * The job or task that declares an output.
 *
 * @param mark a file on the host that is as old as its submission
 */
record Writer(String job, OptionalInt index, JobStatus status, String mark) {
  /** A lost job may have succeeded. */
  boolean hasFailed() {
    return !status.succeeded() && status.state() != JobState.LOST;
  }

  /** An id need not show the index, as in a resumed array on HTCondor. */
  @Override
  public String toString() {
    String task = index.isPresent() ? "task " + index.getAsInt() + " of " : "";
    return task + job + ", " + status.id() + ": " + status.state();
  }
}
