package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What queueing a run needs from one scheduler on one host. */
public interface QueueCommands {
  /** What the errors of a submit program that has failed say. */
  enum Failure {
    /** The scheduler or its program has judged the job, and refused it. */
    REFUSED,
    /** The scheduler was not reached. */
    UNREACHABLE,
    /** It was reached and did not answer, so it may have taken the job. */
    NO_ANSWER,
    /** They are not the program's own words. A wrapper may have failed after the job was queued. */
    OTHER
  }

  /**
   * For a {@link #preparation}: Ctrl-C on a terminal reaches the submit program too, and would
   * leave its job in doubt. Not for a program whose jobs would inherit this.
   */
  String IGNORE_CTRL_C = "trap '' INT\n";

  /** The name with which its job ids begin. */
  String scheduler();

  /** The submit program's name. */
  String program();

  /** Shell code that runs before the steps' commands, and defines the functions that they call. */
  String preparation();

  Failure classify(String errors);

  /** Reports a line that the submit program printed on standard error while it accepted a job. */
  default void reportNotice(String line, Report report) {
    report.note(RunCode.SCHEDULER_NOTICE, "", line, "check that this is what you meant");
  }

  /**
   * Asks the scheduler for the job of a step whose reply was lost.
   *
   * @param folder the run's folder, relative to the host's directory; its name is unique
   * @param age at least the time since the step was tried
   * @return its handle; empty if the scheduler would know such a job, and knows none
   * @throws SchedulerException if that cannot be told
   */
  Optional<String> find(String folder, RunPlan.Mark mark, Duration age);

  /** Whether the handle that a run got still means that run, as far as the scheduler can tell. */
  default boolean stillKnows(String folder, String handle) {
    return true;
  }

  /** Removes what the scheduler keeps of ended runs elsewhere, given their folders by handle. */
  default void forget(Map<String, String> folders) {}

  /** Releases jobs that were queued on hold. It may be called again for the same jobs. */
  default void release(List<String> handles) {}

  /** Shell code that leaves the host's directory, if its runs are kept elsewhere. */
  default String enterRunsDirectory() {
    return "";
  }
}
