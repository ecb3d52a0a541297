package dev.jobwright.core;

import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Require;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One finding about a job, an image or a site. {@code toString()} gives it as the command line
 * prints it.
 */
public sealed interface Diagnostic permits Finding {
  /** How much a finding matters. */
  enum Severity {
    /** Nothing is produced. */
    ERROR,
    /** The output is produced, but may not do what was meant. */
    WARNING,
    /** A choice was made that is worth knowing. */
    NOTE
  }

  /** A finding of your own, for a scheduler, a building block or a check that you write. */
  static Diagnostic of(
      Severity severity, String code, String field, String message, String remedy) {
    return new Finding(
        Objects.requireNonNull(severity, "severity"),
        Require.notBlank("code", code),
        Objects.requireNonNull(field, "field"),
        Require.notBlank("message", message),
        Require.notBlank("remedy", remedy),
        Optional.empty(),
        OptionalInt.empty());
  }

  /** How much it matters. */
  Severity severity();

  /** The kind of finding, such as {@code unknown-key}. Codes are stable; messages are not. */
  String code();

  /**
   * The field, as a job file spells it, such as {@code steps[0].env.MODE}; empty for the whole
   * input.
   */
  String field();

  /** What the problem is. */
  String message();

  /** What to do about it. */
  String remedy();

  /** The file that the field came from, if any. */
  Optional<String> file();

  /** The field's line in that file, counted from 1. */
  OptionalInt line();

  /** Whether the severity is {@link Severity#ERROR}. */
  default boolean isError() {
    return severity() == Severity.ERROR;
  }
}
