package dev.jobwright.core.internal.output;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;

/** Encodes the plain values that a template prints. An instance may serve only one rendering. */
@FunctionalInterface
public interface Quoting {
  /**
   * The value, encoded so that it stays text where it is printed.
   *
   * @param before the template's own text so far, with one letter in place of each printed value.
   *     It only grows from call to call, or is empty for a value whose place is not known.
   * @throws dev.jobwright.core.RefusedException if the value cannot be written there
   */
  String quote(String value, CharSequence before);

  /** What follows the last line break. */
  static String currentLine(CharSequence text) {
    int start = text.length();
    while (start > 0 && text.charAt(start - 1) != '\n') {
      start--;
    }
    return text.subSequence(start, text.length()).toString();
  }

  /** Whether the text ends in {@code $NAME}, which a letter or digit would lengthen. */
  static boolean endsInVariable(CharSequence text) {
    int start = text.length();
    while (start > 0
        && (Character.isLetterOrDigit(text.charAt(start - 1)) || text.charAt(start - 1) == '_')) {
      start--;
    }
    return start > 0 && start < text.length() && text.charAt(start - 1) == '$';
  }

  /** The refusal of a value that has no form in some place, such as "in a here-document". */
  static RefusedException refusal(String value, String place, String remedy) {
    return Require.refusal(
        CoreCode.CANNOT_ENCODE, "", Report.quote(value) + " cannot be printed " + place, remedy);
  }
}
