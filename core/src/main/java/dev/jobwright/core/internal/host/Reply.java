package dev.jobwright.core.internal.host;

import dev.jobwright.core.run.SchedulerException;

/**
 * What a command printed, and how it ended.
 *
 * @param command the command's name in messages
 * @param status its exit status, or one of the negative constants
 */
public record Reply(String command, int status, String out, String err) {
  /** The command timed out, or the connection broke. It may or may not have had its effect. */
  public static final int LOST = -1;

  /** The host was not reached, so the command did not start. A later try may reach it. */
  static final int UNREACHED = -2;

  /** The command did not start, and will not until the user changes something. */
  static final int BLOCKED = -3;

  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;
  private static final int LONGEST_COMPLAINT = 2000;

  public boolean succeeded() {
    return status == 0;
  }

  /** Whether there is no exit status. */
  public boolean isLost() {
    return status < 0;
  }

  /** Whether the program is not installed. */
  public boolean isNotFound() {
    return status == NOT_FOUND;
  }

  /** Whether the same command would fail in the same way, however long one waited. */
  public boolean isPermanentFailure() {
    return status == BLOCKED || status == NOT_FOUND || status == NOT_EXECUTABLE;
  }

  /** Standard output; throws {@link SchedulerException} unless the command succeeded. */
  public String orThrow() {
    if (!succeeded()) {
      throw failure();
    }
    return out;
  }

  public SchedulerException failure() {
    return isPermanentFailure()
        ? SchedulerException.permanent(complaint())
        : new SchedulerException(complaint());
  }

  /** A message that says what went wrong, with the end of the command's standard error. */
  public String complaint() {
    String said = err.strip();
    said = said.substring(Math.max(0, said.length() - LONGEST_COMPLAINT));
    String what =
        switch (status) {
          case LOST, UNREACHED -> " gave no answer";
          case BLOCKED -> " could not be started";
          case NOT_FOUND -> " was not found; put it on the PATH, or name a host that has it";
          default -> " failed with status " + status;
        };
    return command + what + (said.isEmpty() ? "" : ": " + said);
  }
}
