package dev.jobwright.core.internal.batch;

import dev.jobwright.core.ArraySpec;
import java.util.Optional;

/**
 * What a scheduler that forgets ended jobs tells about itself. Its jobs are then queued inside a
 * frame that records their start and end, and that skips them if their parents' records say so.
 *
 * @param <R> what its dialect makes of a job
 */
public interface Recording<R extends BatchRequest> {
  /** Bash code for the frame. It defines the functions that recorder.sh lists. */
  String jobFunctions();

  /**
   * The scheduler's numbers for the job's tasks: one range, in the order of their indices. Empty if
   * the scheduler does not see an array.
   */
  Optional<ArraySpec> taskNumbers(R request);

  /**
   * Whether a task can wait for the task of the same number in an equal array. If not, the dialect
   * may queue each task as a job, with {@link RecordedArrays}.
   */
  boolean pairsTasks();

  /**
   * Whether a job can wait for another's success or failure. The scheduler then deletes one whose
   * wait is in vain, with all that wait for it in any way. If not, jobs wait for any end.
   */
  boolean deletesDoomedJobs();
}
