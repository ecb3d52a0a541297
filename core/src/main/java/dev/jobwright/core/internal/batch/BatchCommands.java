package dev.jobwright.core.internal.batch;

import dev.jobwright.core.internal.runs.QueueCommands;

/**
 * One batch scheduler's commands on one host: what a submission needs beside its {@link
 * BatchDialect}.
 *
 * @param <R> what that dialect makes of a job
 */
public interface BatchCommands<R extends BatchRequest> extends QueueCommands {
  /** What follows the number in the job's id, such as its array's indices. */
  String idSuffix(R request);

  /** Where {@link #find} has to look for the job; empty for the default cluster. */
  String place(R request);

  /** Shell code that has the scheduler judge the script on standard input, and queues nothing. */
  String testCommand(R request);

  /** What a message calls that command. */
  String testName();
}
