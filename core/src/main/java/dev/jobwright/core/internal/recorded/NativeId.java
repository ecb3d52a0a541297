package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.OptionalInt;

/**
 * A job or task as its scheduler numbers it.
 *
 * @param task the scheduler's number for a task, which need not be the task's index; empty for a
 *     job that is no array, or for a whole array
 */
public record NativeId(String number, OptionalInt task) {
  public static NativeId of(String number) {
    return new NativeId(number, OptionalInt.empty());
  }

  public static NativeId of(String number, int task) {
    return new NativeId(number, OptionalInt.of(task));
  }

  /** Begins a status for a {@link JobQueue}'s answer. Its id is replaced before a user sees it. */
  public JobStatus.Builder status(JobState state) {
    return JobStatus.builder(JobId.of("native", number), state);
  }
}
