package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How long a job may run: a positive number of seconds, or without limit. */
@AutoValue
public abstract class TimeLimit {
  private static final Duration LONGEST = Duration.ofDays(3650);
  private static final Pattern UNITS =
      Pattern.compile(
          "(?:N\\h*(?:d|days?)\\h*)?(?:N\\h*(?:h|hrs?|hours?)\\h*)?(?:N\\h*(?:m|mins?|minutes?)\\h*)?(?:N\\h*(?:s|secs?|seconds?))?"
              .replace("N", "(\\d{1,9}(?:\\.\\d{1,9})?)"));
  private static final Pattern CLOCK =
      Pattern.compile("(?:(\\d{1,9})-)?(\\d{1,9}):(\\d{1,2}):(\\d{1,2})");
  private static final Pattern DAYS = Pattern.compile("(\\d{1,9})-(\\d{1,2})(?::(\\d{1,2}))?()");
  private static final Pattern TWO_FIELDS = Pattern.compile("(\\d{1,9}):(\\d{1,2})");
  private static final long[] SECONDS = {86_400, 3_600, 60, 1};

  TimeLimit() {}

  /** The limit; empty if there is none. */
  public abstract Optional<Duration> duration();

  /** A limit of this length, rounded up to whole seconds. */
  public static TimeLimit of(Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw Require.invalid(
          "resources.time",
          "the time limit is out of range",
          "give between one second and " + LONGEST.toDays() + " days, or \"unlimited\"");
    }
    return new AutoValue_TimeLimit(
        Optional.of(Duration.ofSeconds(duration.plusNanos(999_999_999).toSeconds())));
  }

  /** No limit, asked for explicitly. A job that says nothing gets the queue's default instead. */
  public static TimeLimit unlimited() {
    return new AutoValue_TimeLimit(Optional.empty());
  }

  /**
   * Reads {@code 90m}, {@code 1d12h}, {@code 2:00:00}, {@code 1-12:00:00}, {@code 1-12} or {@code
   * unlimited}.
   *
   * @throws RefusedException for anything else; {@code 30} and {@code 02:30} are ambiguous
   */
  public static TimeLimit parse(String text) {
    String time = text.strip().toLowerCase(Locale.ROOT);
    if (time.equals("unlimited") || time.equals("infinite")) {
      return unlimited();
    }
    for (Pattern form : List.of(UNITS, CLOCK, DAYS)) {
      Matcher fields = form.matcher(time);
      if (!time.isEmpty() && fields.matches()) {
        return of(Duration.ofSeconds(seconds(fields)));
      }
    }
    Matcher two = TWO_FIELDS.matcher(time);
    if (two.matches()) {
      int first = Integer.parseInt(two.group(1));
      int second = Integer.parseInt(two.group(2));
      throw ambiguous(
          time + " can mean hours and minutes, or minutes and seconds",
          "write " + first + "h" + second + "m or " + first + "m" + second + "s");
    }
    if (time.matches("\\d+(\\.\\d+)?")) {
      throw ambiguous(
          "the time " + Report.quote(time) + " has no unit",
          "write " + time + "m or " + time + "h");
    }
    throw Require.invalid(
        "resources.time",
        Report.quote(text) + " is not a time",
        "write 90m, 2h, 1d12h, 2:00:00, 1-12:00:00 or unlimited");
  }

  /** The form that {@link #parse} reads, such as {@code 1d12h}. */
  @Override
  public final String toString() {
    if (duration().isEmpty()) {
      return "unlimited";
    }
    StringBuilder out = new StringBuilder();
    long left = duration().get().toSeconds();
    for (int unit = 0; unit < SECONDS.length; unit++) {
      if (left >= SECONDS[unit]) {
        out.append(left / SECONDS[unit]).append("dhms".charAt(unit));
        left %= SECONDS[unit];
      }
    }
    return out.toString();
  }

  private static long seconds(Matcher fields) {
    BigDecimal total = BigDecimal.ZERO;
    for (int unit = 0; unit < SECONDS.length; unit++) {
      String field = fields.group(unit + 1);
      if (field != null && !field.isEmpty()) {
        total = total.add(new BigDecimal(field).multiply(BigDecimal.valueOf(SECONDS[unit])));
      }
    }
    return total.setScale(0, RoundingMode.CEILING).longValue();
  }

  private static RefusedException ambiguous(String message, String remedy) {
    return Require.refusal(CoreCode.AMBIGUOUS_VALUE, "resources.time", message, remedy);
  }
}
