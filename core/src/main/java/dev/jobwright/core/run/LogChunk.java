package dev.jobwright.core.run;

/** What a job's logs have gained. */
public abstract class LogChunk {
  LogChunk() {}

  /** Where to read on. */
  public abstract LogPosition next();
}
