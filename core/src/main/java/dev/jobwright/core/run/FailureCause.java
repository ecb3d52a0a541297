package dev.jobwright.core.run;

import dev.jobwright.core.internal.util.Spelling;

/** Why a scheduler ended a job, in the same words for every scheduler. Causes may be added. */
public enum FailureCause {
  /** It used more memory than it had asked for. */
  MEMORY,
  /** It reached its time limit. */
  TIME,
  /** A node failed under it. */
  NODE,
  /** It had to make way for another job. */
  PREEMPTION;

  /** The name that the command line prints, such as {@code memory}. */
  @Override
  public String toString() {
    return Spelling.of(name());
  }
}
