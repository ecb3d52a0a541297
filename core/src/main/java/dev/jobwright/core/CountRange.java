package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The whole numbers from one to another, both included: {@code 4}, {@code 1-91} or {@code 92+}. */
@AutoValue
public abstract class CountRange {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9})(?:\\s*-\\s*(\\d{1,9})|(\\+))?");

  CountRange() {}

  /** The lowest number. */
  public abstract int least();

  /** The highest number; empty if there is no end. */
  public abstract OptionalInt most();

  /** From {@code least}, which may be 0, to {@code most}. */
  public static CountRange of(int least, int most) {
    if (Require.atLeast(0, "range", least) > most) {
      throw Require.invalid(
          "range", least + "-" + most + " holds no number", "write the lower number first");
    }
    return new AutoValue_CountRange(least, OptionalInt.of(most));
  }

  /** This number and all above it. */
  public static CountRange atLeast(int least) {
    return new AutoValue_CountRange(Require.atLeast(0, "range", least), OptionalInt.empty());
  }

  /** Reads what {@link #toString()} writes. */
  public static CountRange parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw Require.invalid(
          "range", Report.quote(text) + " is not a range of numbers", "write 4, 1-91 or 92+");
    }
    int least = Integer.parseInt(form.group(1));
    if (form.group(3) != null) {
      return atLeast(least);
    }
    return of(least, form.group(2) == null ? least : Integer.parseInt(form.group(2)));
  }

  /** As a file spells it. */
  @Override
  public final String toString() {
    if (most().isEmpty()) {
      return least() + "+";
    }
    return most().getAsInt() == least() ? "" + least() : least() + "-" + most().getAsInt();
  }
}
