package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of whole numbers that includes both ends, written {@code 4}, {@code 1-91} or {@code 92+}.
 */
@AutoValue
public abstract class CountRange {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9})|(\\+))?");

  CountRange() {}

  /** The lowest number. */
  public abstract int min();

  /** The highest number; empty if there is no end. */
  public abstract OptionalInt max();

  /** From {@code min}, which may be 0, to {@code max}. */
  public static CountRange of(int min, int max) {
    if (Require.atLeast(0, "range", min) > max) {
      throw Require.invalid(
          "range", min + "-" + max + " holds no number", "write the lower number first");
    }
    return new AutoValue_CountRange(min, OptionalInt.of(max));
  }

  /** This number and all above it. */
  public static CountRange atLeast(int min) {
    return new AutoValue_CountRange(Require.atLeast(0, "range", min), OptionalInt.empty());
  }

  /**
   * Reads what {@link #toString()} writes.
   *
   * @throws RefusedException if the text is not a range
   */
  public static CountRange parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw Require.invalid(
          "range", Report.quote(text) + " is not a range of numbers", "write 4, 1-91 or 92+");
    }
    int min = Integer.parseInt(form.group(1));
    if (form.group(3) != null) {
      return atLeast(min);
    }
    return of(min, form.group(2) == null ? min : Integer.parseInt(form.group(2)));
  }

  /** The range as a site file writes it. */
  @Override
  public final String toString() {
    if (max().isEmpty()) {
      return min() + "+";
    }
    return max().getAsInt() == min() ? "" + min() : min() + "-" + max().getAsInt();
  }
}
