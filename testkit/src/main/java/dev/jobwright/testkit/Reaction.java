package dev.jobwright.testkit;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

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
  final Map<String, String> files;
  final Consumer<Usage.Builder> usage;
  final Map<Integer, Reaction> tasks;
  private final Function<JobId, JobStatus> status;

  /** A reaction while it is being made. */
  private static final class Draft {
    Reply reply = Reply.ACCEPTED;
    String stdout = "";
    String stderr = "";
    Map<String, String> files = Map.of();
    Consumer<Usage.Builder> usage = unknown -> {};
    Map<Integer, Reaction> tasks = Map.of();
    Function<JobId, JobStatus> status;

    Draft(Function<JobId, JobStatus> status) {
      this.status = status;
    }
  }

  private Reaction(Draft draft) {
    reply = draft.reply;
    stdout = draft.stdout;
    stderr = draft.stderr;
    files = draft.files;
    usage = draft.usage;
    tasks = draft.tasks;
    status = draft.status;
  }

  /** The job ends with this exit code: it succeeds with 0, and fails with any other. */
  public static Reaction exit(int code) {
    return state(code == 0 ? JobState.SUCCEEDED : JobState.FAILED)
        .withStatus(status -> status.exitCode(code));
  }

  /** The job is in this state. If that is not final, it stays there until the test moves it on. */
  public static Reaction state(JobState state) {
    return new Reaction(new Draft(id -> JobStatus.builder(id, state).build()));
  }

  /** The scheduler ends the job for this cause, which its {@link Usage} then has. */
  public static Reaction killed(FailureCause cause) {
    return state(cause == FailureCause.TIME ? JobState.TIMED_OUT : JobState.FAILED)
        .withUsage(usage -> usage.cause(cause));
  }

  /** The submission is refused, with this message from the scheduler. */
  public static Reaction refusal(String message) {
    return exit(1).withReason(message).with(draft -> draft.reply = Reply.REFUSED);
  }

  /** The same, and the job is queued, but the reply is lost: the submitter cannot tell. */
  public Reaction withLostReply() {
    return with(draft -> draft.reply = Reply.LOST);
  }

  /** The same, with the scheduler's reason. */
  public Reaction withReason(String reason) {
    return withStatus(status -> status.reason(reason));
  }

  /** The same, with the scheduler's own word for the state, such as {@code OUT_OF_MEMORY}. */
  public Reaction withNativeState(String state) {
    return withStatus(status -> status.nativeState(state));
  }

  /** The same, with this log of standard output. */
  public Reaction withStdout(String text) {
    return with(draft -> draft.stdout = text);
  }

  /** The same, with this log of standard error. */
  public Reaction withStderr(String text) {
    return with(draft -> draft.stderr = text);
  }

  /** The same, with an output file that {@code fetch} puts at this relative path. */
  public Reaction withOutputFile(String path, String text) {
    return with(draft -> draft.files = Copies.plus(files, path, text));
  }

  /** The same, with the figures that this sets, as in {@code usage -> usage.elapsed(time)}. */
  public Reaction withUsage(Consumer<Usage.Builder> figures) {
    return with(draft -> draft.usage = usage.andThen(figures));
  }

  /** The same for all tasks of an array but the one with this index, which has its own reaction. */
  public Reaction withTask(int index, Reaction task) {
    return with(draft -> draft.tasks = Copies.plus(tasks, index, task));
  }

  Reaction withLogsOf(Reaction other) {
    return withStdout(other.stdout).withStderr(other.stderr);
  }

  JobStatus status(JobId id) {
    return status.apply(id);
  }

  private Reaction withStatus(UnaryOperator<JobStatus.Builder> change) {
    return with(draft -> draft.status = id -> change.apply(status(id).toBuilder()).build());
  }

  private Reaction with(Consumer<Draft> change) {
    Draft draft = new Draft(status);
    draft.reply = reply;
    draft.stdout = stdout;
    draft.stderr = stderr;
    draft.files = files;
    draft.usage = usage;
    draft.tasks = tasks;
    change.accept(draft);
    return new Reaction(draft);
  }
}
