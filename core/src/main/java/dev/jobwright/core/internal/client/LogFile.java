package dev.jobwright.core.internal.client;

import java.util.OptionalInt;

/**
 * One log of a job, on the host.
 *
 * @param task the index of an array's task
 * @param holdsErrors whether it is a log of standard error alone
 * @param mustExist whether the job has made it, so that a missing file has been removed or was
 *     never writable; not so while a job is still starting, or its log has yet to be sent back
 */
public record LogFile(OptionalInt task, String path, boolean holdsErrors, boolean mustExist) {
  /** The entry for a file that this log and another both name. */
  public LogFile sharedWith(LogFile other) {
    return new LogFile(
        task.equals(other.task) ? task : OptionalInt.empty(),
        path,
        holdsErrors && other.holdsErrors,
        mustExist || other.mustExist);
  }
}
