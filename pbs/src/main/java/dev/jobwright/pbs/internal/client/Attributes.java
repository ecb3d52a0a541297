package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.Memory;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One job, queue, server or node, as {@code qstat -f} and {@code pbsnodes} print it. That form is
 * read instead of their JSON, which is invalid for some values and turns names into numbers.
 */
record Attributes(String name, Map<String, String> values) {
  private static final Pattern ATTRIBUTE = Pattern.compile("(?s) {4,5}([\\w.-]+) = ?(.*)");
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15})([kmgtp]?)([bw]?)");
  private static final Pattern TIME = Pattern.compile("(\\d{1,9}:){0,2}\\d{1,9}(\\.\\d+)?");
  private static final DateTimeFormatter CTIME =
      DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.ENGLISH);
  private static final int BYTES_IN_A_WORD = 8;

  /**
   * Reads the blocks that begin with such a heading, which is empty for nodes. A line that begins
   * with a tab continues the one before. Other lines are what a line break in a value has left.
   */
  static List<Attributes> list(String text, String heading) {
    List<Attributes> blocks = new ArrayList<>();
    boolean mayBegin = true;
    for (String line : text.replace("\n\t", "").split("\n", -1)) {
      Matcher attribute = ATTRIBUTE.matcher(line);
      if (attribute.matches() && !blocks.isEmpty()) {
        // A limit has a line for each user or group.
        blocks
            .get(blocks.size() - 1)
            .values
            .merge(attribute.group(1), attribute.group(2), (a, b) -> a + "," + b);
      } else if (line.startsWith(heading)
          && line.substring(heading.length()).matches("\\S+")
          && (mayBegin || !heading.isEmpty())) {
        blocks.add(new Attributes(line.substring(heading.length()), new LinkedHashMap<>()));
      }
      mayBegin = line.isEmpty();
    }
    return blocks;
  }

  /** Empty if it is not set. */
  String text(String key) {
    return values.getOrDefault(key, "").strip();
  }

  List<String> names(String key) {
    return Stream.of(text(key).split(",")).map(String::strip).filter(s -> !s.isEmpty()).toList();
  }

  boolean isTrue(String key) {
    return text(key).equalsIgnoreCase("true");
  }

  OptionalInt number(String key) {
    return text(key).matches("-?\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(text(key)))
        : OptionalInt.empty();
  }

  OptionalInt positive(String key) {
    return number(key).stream().filter(number -> number > 0).findAny();
  }

  /** A size such as {@code 16gb}; empty for zero, which PBS prints before it has measured. */
  Optional<Memory> size(String key) {
    return sizeOf(text(key));
  }

  static Optional<Memory> sizeOf(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int power = size.group(2).isEmpty() ? 0 : "kmgtp".indexOf(size.group(2)) + 1;
    double bytes =
        Long.parseLong(size.group(1))
            * Math.pow(1024, power)
            * (size.group(3).equals("w") ? BYTES_IN_A_WORD : 1);
    return bytes > 0 && bytes < 1L << 60
        ? Optional.of(Memory.ofBytes((long) bytes))
        : Optional.empty();
  }

  /** A duration as {@code [[hours:]minutes:]seconds}. */
  Optional<Duration> duration(String key) {
    if (!TIME.matcher(text(key)).matches()) {
      return Optional.empty();
    }
    long seconds = 0;
    for (String part : text(key).replaceFirst("\\..*", "").split(":", -1)) {
      seconds = seconds * 60 + Long.parseLong(part);
    }
    return Optional.of(Duration.ofSeconds(seconds));
  }

  /** PBS prints times without a zone, so its commands are run in UTC. */
  Optional<Instant> time(String key) {
    try {
      return Optional.of(LocalDateTime.parse(text(key), CTIME).toInstant(ZoneOffset.UTC));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
