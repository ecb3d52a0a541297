package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Require;

/**
 * How far the logs of one job have been read. {@code toString()} can be stored, and {@link #parse
 * parsed} by another process that reaches the same scheduler. The text is printable ASCII without
 * blanks, and only the scheduler that made it knows its meaning.
 */
@AutoValue
public abstract class LogPosition {
  private static final LogPosition START = new AutoValue_LogPosition("start");

  LogPosition() {}

  abstract String text();

  /** Before the first byte, for any job of any scheduler. */
  public static LogPosition start() {
    return START;
  }

  /**
   * Reads what {@code toString()} wrote. A scheduler or a test double of your own makes its
   * positions with this too, from a text of its choice, such as {@code "120"}.
   *
   * @throws RefusedException if the text is empty, or is not printable ASCII without blanks
   */
  public static LogPosition parse(String text) {
    String position = text.strip();
    if (position.isEmpty() || position.chars().anyMatch(c -> c <= ' ' || c > '~')) {
      throw Require.invalid(
          "position",
          "this is not a position in a job's logs",
          "give the whole text of an earlier chunk's next(), or begin with LogPosition.start()");
    }
    return new AutoValue_LogPosition(position);
  }

  @Override
  public final String toString() {
    return text();
  }
}
