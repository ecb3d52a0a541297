package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.Memory;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers and times as Grid Engine's programs print them. What is not understood is absent. */
final class Amounts {
  private static final Pattern NUMBER = Pattern.compile("(\\d+(?:\\.\\d*)?)([kmgtKMGT]?)[Bs]?");
  private static final Pattern CLOCK = Pattern.compile("(\\d{0,9}):(\\d{0,9}):(\\d{0,9})");

  /** Those of 8.1, of Univa and Altair, and of Open Cluster Scheduler. */
  private static final List<DateTimeFormatter> DATES =
      Stream.of("EEE MMM d HH:mm:ss uuuu", "MM/dd/uuuu HH:mm:ss", "uuuu-MM-dd HH:mm:ss")
          .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
          .toList();

  private static final int HIGHEST_COUNT = 999_999_999;

  private Amounts() {}

  /** K is 1024, and k is 1000. */
  static Optional<Double> number(String text) {
    Matcher number = NUMBER.matcher(text);
    if (!number.matches()) {
      return Optional.empty();
    }
    String unit = number.group(2);
    int power = unit.isEmpty() ? 0 : "KMGT".indexOf(unit.toUpperCase(Locale.ROOT)) + 1;
    return Optional.of(
        Double.parseDouble(number.group(1))
            * Math.pow(unit.matches("[kmgt]") ? 1000 : 1024, power));
  }

  /** A whole number above 0, and at most the highest that a site file holds. */
  static Optional<Integer> count(String text) {
    return number(text)
        .map(count -> (int) Math.min(count, HIGHEST_COUNT))
        .filter(count -> count > 0);
  }

  /** Zero means that nothing was measured. */
  static Optional<Memory> memory(String text, long factor) {
    return number(text)
        .map(amount -> amount * factor)
        .filter(bytes -> bytes >= 1 && bytes < 1e18)
        .map(bytes -> Memory.ofBytes(Math.round(bytes)));
  }

  /** Seconds, or {@code h:m:s}, of which any may be left out. */
  static Optional<Duration> duration(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.matches()) {
      return number(text).map(seconds -> Duration.ofMillis(Math.round(seconds * 1000)));
    }
    long seconds = 0;
    for (int part = 1; part <= 3; part++) {
      seconds = seconds * 60 + Long.parseLong("0" + clock.group(part));
    }
    return Optional.of(Duration.ofSeconds(seconds));
  }

  /** The value of {@code NAME=VALUE} in a list with commas or blanks; empty if there is none. */
  static String setting(String list, String name) {
    Matcher setting =
        Pattern.compile("(?:^|[ ,])" + Pattern.quote(name) + "=([^ ,]*)").matcher(list);
    return setting.find() ? setting.group(1) : "";
  }

  /** A date in UTC, or the seconds, milliseconds (Univa) or microseconds (9.0) since the epoch. */
  static Optional<Instant> instant(String text) {
    if (text.matches("[1-9]\\d{9,15}")) {
      return Optional.of(Instant.ofEpochSecond(Long.parseLong(text.substring(0, 10))));
    }
    String plain = text.replaceAll("\\.\\d+$", "").replaceAll(" +|(?<=\\d)T", " ");
    for (DateTimeFormatter format : DATES) {
      try {
        return Optional.of(LocalDateTime.parse(plain, format).toInstant(ZoneOffset.UTC));
      } catch (DateTimeParseException e) {
        // It may be in the next format.
      }
    }
    return Optional.empty();
  }
}
