package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.Finding;
import java.util.List;
import java.util.OptionalInt;

/** The codes of mistakes in a file. */
public enum FileCode implements Code {
  UNREADABLE_FILE,
  SYNTAX,
  TOO_LARGE,
  UNKNOWN_KEY,
  DUPLICATE_KEY,
  WRONG_TYPE,
  NEEDS_SHELL,
  BACKSLASH;

  /** A refusal of the whole file, at a line if that is positive. */
  public RefusedException refusal(String file, int line, String message, String remedy) {
    return new RefusedException(
        List.of(
            Finding.of(Diagnostic.Severity.ERROR, this, "", message, remedy)
                .at(file, line > 0 ? OptionalInt.of(line) : OptionalInt.empty())));
  }
}
