package dev.jobwright.core.internal.batch;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.run.JobId;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * One batch scheduler's commands on one host: what a submission needs beside its {@link
 * BatchDialect}.
 *
 * @param <R> what that dialect makes of a job
 */
public interface BatchCommands<R extends BatchRequest> extends JobControl {
  /** The id of a job, from the line that the submit program printed for it. */
  JobId id(String reply, R request);

  /** Whether the submit program's errors leave it open if the job was queued. */
  boolean mayHaveQueued(String errors);

  /** Whether they say that the scheduler was not reached, and so has not judged the job. */
  boolean wasUnreachable(String errors);

  /**
   * Looks in the queue for jobs whose reply was lost.
   *
   * @param scripts the jobs, by the paths of their scripts
   * @param found takes the path of each job that is found, and the reply that was lost
   */
  void find(Map<String, R> scripts, BiConsumer<String, String> found);

  /** The command with which a user can list the paths of their jobs' scripts. */
  String listCommand();

  /** Shell code that has the scheduler judge the script on standard input, and queues nothing. */
  String testCommand(R request);

  /** What a message calls that command. */
  String testName();
}
