package dev.jobwright.core.internal.report;

/** The codes of workflows and schedulers. */
public enum RunCode implements Code {
  DEPENDENCY_CYCLE,
  MISSING_FILE,
  RESUME,
  SCHEDULER_NOTICE,
  SCHEDULER_REFUSED,
  STALE_FILE,
  UNFINISHED_OUTPUT
}
