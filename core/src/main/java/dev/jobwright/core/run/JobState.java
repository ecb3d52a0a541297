package dev.jobwright.core.run;

import dev.jobwright.core.internal.util.Spelling;

/** The state of a job. States may be added: ask {@link #isFinal()} rather than list them. */
public enum JobState {
  /** Waits for resources or for other jobs. */
  PENDING(false),
  /** Will not start or go on until someone releases it. The status has the reason. */
  HELD(false),
  /** Has started, and the scheduler has not yet finished cleaning up after it. */
  RUNNING(false),
  /** The scheduler could not be asked, or gave a state that is not known here. */
  UNKNOWN(false),
  /** Ended with exit code 0. */
  SUCCEEDED(true),
  /** Ended with another code, by a signal, for lack of memory, or because its node failed. */
  FAILED(true),
  /** Was stopped at its time limit. */
  TIMED_OUT(true),
  /** Was cancelled. */
  CANCELLED(true),
  /** Never ran, because a job that it waited for did not end in the way that it waited for. */
  SKIPPED(true),
  /** The scheduler answered, and has no record of the job. How it ended is not known. */
  LOST(true);

  private final boolean isFinal;

  JobState(boolean isFinal) {
    this.isFinal = isFinal;
  }

  /** Whether there is nothing more to wait for. */
  public boolean isFinal() {
    return isFinal;
  }

  /** The name that the command line prints, such as {@code timed-out}. */
  @Override
  public String toString() {
    return Spelling.of(name());
  }
}
