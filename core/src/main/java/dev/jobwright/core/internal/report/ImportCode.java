package dev.jobwright.core.internal.report;

/** The codes of findings about a scheduler's own file, and about taking it to another. */
public enum ImportCode implements Code {
  SYNTAX,
  WRONG_TYPE,
  TOO_LARGE,
  LINE_ENDS,
  PLACEHOLDER,
  NOT_CARRIED_OVER
}
