package dev.jobwright.core.run;

/** How far a job's logs have been read. */
public final class LogPosition {
  private LogPosition() {}

  /** Before the first byte. */
  public static LogPosition start() {
    return new LogPosition();
  }
}
