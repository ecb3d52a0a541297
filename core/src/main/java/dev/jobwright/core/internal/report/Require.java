package dev.jobwright.core.internal.report;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Objects;

/** Checks of single values, made where they are set. */
public final class Require {
  private Require() {}

  /** An exception that holds one error. */
  public static RefusedException refusal(Code code, String field, String message, String remedy) {
    return new RefusedException(
        List.of(Finding.of(Diagnostic.Severity.ERROR, code, field, message, remedy)));
  }

  /** An exception for a value that is invalid whatever the other fields say. */
  public static RefusedException invalid(String field, String message, String remedy) {
    return refusal(CoreCode.INVALID_VALUE, field, message, remedy);
  }

  public static int positive(String field, int value) {
    return atLeast(1, field, value);
  }

  public static int atLeast(int least, String field, int value) {
    if (value < least) {
      throw invalid(field, value + " is too small", "give " + least + " or more, or leave it out");
    }
    return value;
  }

  public static String notBlank(String field, String value) {
    if (Objects.requireNonNull(value, field).isBlank()) {
      throw invalid(field, "the value is empty", "give a value, or leave it out");
    }
    return value;
  }

  public static Word notEmpty(String field, Word value) {
    if (Words.parts(Objects.requireNonNull(value, field)).isEmpty()) {
      throw invalid(field, "the value is empty", "give a value, or leave it out");
    }
    return value;
  }

  public static String variableName(String field, String name) {
    if (!isVariableName(name)) {
      throw invalid(
          field,
          Report.quote(name) + " is not a variable name",
          "use letters, digits and _, and do not begin with a digit");
    }
    return name;
  }

  public static boolean isVariableName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean letter = c == '_' || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
      if (!letter && (i == 0 || c < '0' || c > '9')) {
        return false;
      }
    }
    return !name.isEmpty();
  }
}
