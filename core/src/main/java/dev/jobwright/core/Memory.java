package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A positive amount of memory or disk. Schedulers get it rounded up, never down. */
@AutoValue
public abstract class Memory implements Comparable<Memory> {
  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,20}(?:\\.\\d{1,30})?|\\.\\d{1,30})\\h*(?:([KMGT])(?:I?B)?)?");

  Memory() {}

  /** The amount in bytes. */
  public abstract long bytes();

  /** This many bytes. */
  public static Memory ofBytes(long bytes) {
    return of(BigDecimal.valueOf(bytes), 1);
  }

  /** In units of 2<sup>20</sup> bytes: what schedulers call M or MB. */
  public static Memory ofMebibytes(long mebibytes) {
    return of(BigDecimal.valueOf(mebibytes), 1L << 20);
  }

  /** In units of 2<sup>30</sup> bytes: what schedulers call G or GB. */
  public static Memory ofGibibytes(double gibibytes) {
    return of(finite(gibibytes), 1L << 30);
  }

  /** In units of 10<sup>9</sup> bytes, which is 7% less than as many gibibytes. */
  public static Memory ofDecimalGigabytes(double gigabytes) {
    return of(finite(gigabytes), 1_000_000_000L);
  }

  /**
   * Reads a size such as {@code 16G}, {@code 1.5 GiB} or {@code 512mb}. All units are binary, as on
   * the schedulers.
   *
   * @throws RefusedException if it is not a size, or has no unit
   */
  public static Memory parse(String text) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw Require.invalid(
          "",
          Report.quote(text) + " is not a size",
          "write a number and K, M, G or T, such as 16G or 1.5G");
    }
    String number = size.group(1);
    if (size.group(2) == null) {
      throw Require.refusal(
          CoreCode.AMBIGUOUS_VALUE,
          "",
          "the size " + number + " has no unit",
          number.equals("0")
              ? "write \"all\" to ask for all of a node's memory, or leave it out"
              : "write " + number + "M or " + number + "G");
    }
    return of(new BigDecimal(number), 1L << (10 * (UNITS.indexOf(size.group(2)) + 1)));
  }

  /** The amount in mebibytes, rounded up. */
  public final long toMebibytes() {
    return ((bytes() - 1) >> 20) + 1;
  }

  @Override
  public final int compareTo(Memory other) {
    return Long.compare(bytes(), other.bytes());
  }

  /** The exact amount in the largest unit that gives a whole number, such as {@code 1536M}. */
  @Override
  public final String toString() {
    int unit = Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes()) / 10);
    return unit == 0
        ? BigDecimal.valueOf(bytes()).divide(BigDecimal.valueOf(1024)).toPlainString() + "K"
        : (bytes() >> (10 * unit)) + UNITS.substring(unit - 1, unit);
  }

  private static BigDecimal finite(double amount) {
    return Double.isFinite(amount) ? BigDecimal.valueOf(amount) : BigDecimal.ZERO;
  }

  private static Memory of(BigDecimal amount, long unit) {
    BigDecimal bytes = amount.multiply(BigDecimal.valueOf(unit)).setScale(0, RoundingMode.CEILING);
    if (bytes.signum() <= 0 || bytes.compareTo(BigDecimal.valueOf(1L << 60)) > 0) {
      throw Require.invalid(
          "", "the size is out of range", "give more than 0 and at most 1048576T");
    }
    return new AutoValue_Memory(bytes.longValue());
  }
}
