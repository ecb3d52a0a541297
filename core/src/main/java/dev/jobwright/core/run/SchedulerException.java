package dev.jobwright.core.run;

import org.jspecify.annotations.Nullable;

/** Thrown when a scheduler or its host cannot be reached, or a command of theirs fails. */
public class SchedulerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean permanent;

  /** A {@linkplain #isRetryable() retryable} failure with this message. */
  public SchedulerException(String message) {
    super(message);
    this.permanent = false;
  }

  /** A {@linkplain #isRetryable() retryable} failure with this message and cause. */
  public SchedulerException(String message, @Nullable Throwable cause) {
    super(message, cause);
    this.permanent = false;
  }

  SchedulerException(String message, boolean permanent) {
    super(message);
    this.permanent = permanent;
  }

  /** A failure that is not retryable, such as a missing command or a refused login. */
  public static SchedulerException permanent(String message) {
    return new SchedulerException(message, /* permanent= */ true);
  }

  /**
   * Whether the same call is safe to make again, and may then succeed. If not, something has to
   * change first, and a wait for a job ends with this exception.
   */
  public boolean isRetryable() {
    return !permanent;
  }
}
