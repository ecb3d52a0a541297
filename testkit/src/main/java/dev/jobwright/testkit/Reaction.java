package dev.jobwright.testkit;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Map;
import java.util.function.Function;

/** What an {@link InMemoryScheduler} does with a job. Immutable. */
public final class Reaction {
  /** How the submission itself goes. */
  enum Reply {
    ACCEPTED,
    REFUSED,
    LOST
  }

  final Reply reply;
  final String stdout;
  final String stderr;
  final Map<Integer, Reaction> tasks;
  private final Function<JobId, JobStatus> status;

  private Reaction(Reply reply, Function<JobId, JobStatus> status, String stdout, String stderr) {
    this(reply, status, stdout, stderr, Map.of());
  }

  private Reaction(
      Reply reply,
      Function<JobId, JobStatus> status,
      String stdout,
      String stderr,
      Map<Integer, Reaction> tasks) {
    this.tasks = tasks;
    this.reply = reply;
    this.status = status;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  /** The job ends with this exit code: it succeeds with 0, and fails with any other. */
  public static Reaction exit(int code) {
    JobState state = code == 0 ? JobState.SUCCEEDED : JobState.FAILED;
    return new Reaction(
        Reply.ACCEPTED, id -> JobStatus.builder(id, state).exitCode(code).build(), "", "");
  }

  /** The job is in this state. If that is not final, it stays there until the test moves it on. */
  public static Reaction state(JobState state) {
    return new Reaction(Reply.ACCEPTED, id -> JobStatus.builder(id, state).build(), "", "");
  }

  /** The submission is refused, with this message from the scheduler. */
  public static Reaction refusal(String message) {
    return new Reaction(Reply.REFUSED, exit(1).withReason(message).status, "", "");
  }

  /** The same, and the job is queued, but the reply is lost: the submitter cannot tell. */
  public Reaction withLostReply() {
    return new Reaction(Reply.LOST, status, stdout, stderr, tasks);
  }

  /** The same, with the scheduler's reason. */
  public Reaction withReason(String reason) {
    return new Reaction(
        reply,
        status.andThen(plain -> plain.toBuilder().reason(reason).build()),
        stdout,
        stderr,
        tasks);
  }

  /** The same, with this log of standard output. */
  public Reaction withStdout(String text) {
    return new Reaction(reply, status, text, stderr, tasks);
  }

  /** The same, with this log of standard error. */
  public Reaction withStderr(String text) {
    return new Reaction(reply, status, stdout, text, tasks);
  }

  /** The same for all tasks of an array but the one with this index, which has its own reaction. */
  public Reaction withTask(int index, Reaction task) {
    return new Reaction(reply, status, stdout, stderr, Copies.plus(tasks, index, task));
  }

  JobStatus status(JobId id) {
    return status.apply(id);
  }
}
