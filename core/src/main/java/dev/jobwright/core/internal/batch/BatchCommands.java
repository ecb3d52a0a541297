package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.run.SchedulerException;
import java.util.Optional;

/**
 * One batch scheduler's commands on one host: what a submission needs beside its {@link
 * BatchDialect}.
 *
 * @param <R> what that dialect makes of a job
 */
public interface BatchCommands<R extends BatchRequest> extends QueueCommands {
  /** What follows the number in the job's id, such as its array's indices. */
  String idSuffix(R request);

  /**
   * Asks what the job's cluster takes as one array.
   *
   * @throws SchedulerException if that matters for this job, and may be learnt later
   */
  default ArrayLimits arrayLimits(R request) {
    return ArrayLimits.NONE;
  }

  /** What the scheduler tells of its site; empty if it cannot be asked. */
  default Optional<Site> probe() {
    return Optional.empty();
  }

  /** Where {@link #find} has to look for the job; empty for the default cluster. */
  String place(R request);

  /** Shell code that has the scheduler judge the script on standard input, and queues nothing. */
  String testCommand(R request);

  /** What a message calls that command. */
  String testName();
}
