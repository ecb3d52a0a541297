package dev.jobwright.core.internal.host;

import dev.jobwright.core.run.SchedulerException;

/**
 * What a command printed, and how it ended.
 *
 * @param command the command's name in messages
 * @param status its exit status, or {@link #LOST}
 */
public record Reply(String command, int status, String out, String err) {
  /** The command timed out, or the connection broke. It may or may not have had its effect. */
  public static final int LOST = -1;

  private static final int NOT_FOUND = 127;
  private static final int LONGEST_COMPLAINT = 2000;

  public boolean succeeded() {
    return status == 0;
  }

  public boolean isLost() {
    return status == LOST;
  }

  /** Whether the program is not installed. */
  public boolean isNotFound() {
    return status == NOT_FOUND;
  }

  /** Standard output; throws {@link SchedulerException} unless the command succeeded. */
  public String orThrow() {
    if (!succeeded()) {
      throw new SchedulerException(complaint());
    }
    return out;
  }

  /** A message that says what went wrong, with the end of the command's standard error. */
  public String complaint() {
    String said = err.strip();
    said = said.substring(Math.max(0, said.length() - LONGEST_COMPLAINT));
    String what =
        isLost()
            ? " gave no answer"
            : isNotFound()
                ? " was not found; put it on the PATH, or name a host that has it"
                : " failed with status " + status;
    return command + what + (said.isEmpty() ? "" : ": " + said);
  }
}
