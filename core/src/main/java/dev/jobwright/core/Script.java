package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Summary;
import java.util.Optional;

/**
 * A whole script with its own interpreter, run in place of set-up and steps. Nothing is added to
 * it, not even {@code set -e}; only the scheduler's directives go between its first line and its
 * body.
 */
@AutoValue
public abstract class Script {
  Script() {}

  /** What follows {@code #!} on the first line, such as {@code /bin/bash -l}. */
  public abstract String interpreter();

  /** Everything after the first line, verbatim. */
  public abstract String body();

  @Override
  public final String toString() {
    return Summary.of("Script")
        .add("interpreter", interpreter())
        .addCode("body", Optional.of(body()))
        .toString();
  }

  /** A script of these two parts. */
  public static Script of(String interpreter, String body) {
    if (interpreter.isBlank() || interpreter.contains("\n") || interpreter.contains("\r")) {
      throw Require.invalid(
          "script.interpreter",
          Report.quote(interpreter) + " is not one line that names a program",
          "write it as /bin/bash or /usr/bin/env python3");
    }
    return new AutoValue_Script(interpreter, body);
  }
}
