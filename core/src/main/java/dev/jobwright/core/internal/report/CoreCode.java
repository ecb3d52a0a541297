package dev.jobwright.core.internal.report;

/** The codes that any module may report. */
public enum CoreCode implements Code {
  INVALID_VALUE,
  AMBIGUOUS_VALUE,
  MISSING_VALUE,
  UNKNOWN_REFERENCE,
  CONFLICT,
  CANNOT_ENCODE,
  RUN_TIME_VALUE,
  UNSUPPORTED,
  NOT_ENFORCED,
  IGNORED,
  STAYS_TEXT,
  LOOKALIKE,
  UNSPLIT_COMMAND,
  UNKNOWN_OPTION,
  UNUSED_TASKS,
  LOG_DIRECTORY,
  SITE_LIMIT,
  MISSING_MODULE,
  TEMPLATE
}
