package dev.jobwright.core.internal.util;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The leading numbers of a version such as {@code 4.1.6rc2}. A missing one counts as 0. */
public record Version(int major, int minor, int patch) {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.(\\d{1,6}))?(?:[A-Za-z.+_-][\\w.+-]{0,40})?");

  /** Returns the text, or throws if it is not a version. */
  public static String checked(String field, String text) {
    parse(field, text);
    return text;
  }

  /** Reads text that has been checked. */
  public static Version of(String text) {
    return parse("version", text);
  }

  public boolean isBefore(int otherMajor, int otherMinor) {
    return isBefore(otherMajor, otherMinor, 0);
  }

  public boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
    int[] other = {otherMajor, otherMinor, otherPatch};
    return Arrays.compare(new int[] {major, minor, patch}, other) < 0;
  }

  private static Version parse(String field, String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw Require.invalid(
          field, Report.quote(text) + " is not a version", "write numbers and dots, as in 5.0.7");
    }
    return new Version(number(form, 1), number(form, 2), number(form, 3));
  }

  private static int number(Matcher form, int group) {
    return form.group(group) == null ? 0 : Integer.parseInt(form.group(group));
  }
}
