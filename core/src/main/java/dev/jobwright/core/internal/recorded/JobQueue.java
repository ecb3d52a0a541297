package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * What {@link RecordedControl} needs from one scheduler's commands. Every method throws {@link
 * SchedulerException} if there is no answer, or one that is not understood. No collection that it
 * is given is empty, and any may be long.
 */
public interface JobQueue {
  /** The name with which its job ids begin. */
  String scheduler();

  /**
   * Those of these jobs that have not ended, whoever owns them. A job that only waits for others is
   * pending, not held.
   *
   * <p>An array has an entry for each task that has not ended. An entry for the array as a whole is
   * allowed, and counts only if none of its tasks has one. Entries with a final state are taken as
   * {@link #history}.
   */
  Map<NativeId, JobStatus> listed(Collection<String> numbers);

  /**
   * How these jobs, or their tasks, ended; nothing if the scheduler keeps no history, or has not
   * written it yet. It is asked only about jobs whose own records do not tell.
   *
   * @param queued by number, when each was submitted; the epoch if that is not known
   */
  Map<NativeId, JobStatus> history(Map<String, Instant> queued);

  /** Deletes these, in this order. One that has ended meanwhile is no failure. */
  void cancel(List<NativeId> ids);

  /**
   * Holds jobs and tasks that were just seen waiting. An array is named as a whole if that was
   * asked for, even if some of its tasks run; those must go on.
   */
  void hold(List<NativeId> ids);

  /** Lifts the user's hold from jobs and tasks that were just seen held, named in the same way. */
  void release(List<NativeId> ids);

  /** The names of the user's jobs that have not ended, by number, the oldest first. */
  Map<String, String> own();

  /**
   * Bash code that defines {@code queue_state}. Its output changes when the state of one of these
   * jobs or their tasks does, and not with their usage. It fails if the scheduler gives no answer,
   * but not for a job that is gone.
   */
  String stateFunction(List<String> numbers);

  /** The logs of a started job that has no record, since it was queued in another way. */
  default List<LogFile> logs(NativeId id) {
    throw SchedulerException.permanent(
        "job "
            + id.number()
            + " has no record, so its logs are not known: Jobwright did not queue it, or its run"
            + " has been cleaned");
  }
}
