package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.report.Report;
import java.util.regex.Pattern;

/**
 * Warns of paths that are written as on Windows. Within double quotes, YAML has already turned
 * {@code data\new} into two lines, so control characters count as backslashes.
 */
final class WindowsPaths {
  private static final String SEPARATOR = "(?:\\\\(?=\\w)|\\p{Cntrl})";

  /** They are compiled only for text that could match. */
  private static final class Patterns {
    /** Any value may be a regular expression or a format, so it takes a drive or an extension. */
    static final Pattern IN_ANY_VALUE =
        Pattern.compile(
            "^(?:[-\\w]++=)?(?:[A-Z]:(?:\\\\\\w\\w|[\\p{Cntrl}&&[^\n]]\\w++"
                + SEPARATOR
                + ")|[-\\w.:/${}]++(?:"
                + SEPARATOR
                + "[-\\w.]*+){1,32}+(?<=\\.[A-Za-z]\\w{0,4})\\z)");

    static final Pattern IN_PATH = Pattern.compile("^[A-Z]:[/\\\\]|" + SEPARATOR);
  }

  private WindowsPaths() {}

  static void checkValue(String text, Reading at) {
    if (mayBeOne(text) && Patterns.IN_ANY_VALUE.matcher(text).find()) {
      warn(text, at);
    }
  }

  /** For a value that is known to be a path, after {@link #checkValue}. */
  static void checkPath(String text, Reading at) {
    if ((mayBeOne(text) || text.startsWith(":/", 1))
        && Patterns.IN_PATH.matcher(text).find()
        && !Patterns.IN_ANY_VALUE.matcher(text).find()) {
      warn(text, at);
    }
  }

  private static boolean mayBeOne(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '\\' || text.charAt(i) < ' ') {
        return true;
      }
    }
    return false;
  }

  private static void warn(String text, Reading at) {
    at.warning(
        FileCode.BACKSLASH,
        Report.quote(text)
            + (text.chars().anyMatch(Character::isISOControl)
                ? " holds a control character: within double quotes, a backslash begins an escape"
                    + " such as \\n or \\t"
                : " looks like a Windows path, but on Linux neither a backslash nor a drive letter"
                    + " leads to a folder"),
        "write the path as it is where the job runs, with / between its folders");
  }
}
