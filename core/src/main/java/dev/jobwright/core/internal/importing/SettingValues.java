package dev.jobwright.core.internal.importing;

import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads values that several schedulers spell alike. Empty means that there is no typed form. */
public final class SettingValues {
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");

  private SettingValues() {}

  public static Optional<Integer> count(String value) {
    return COUNT.matcher(value).matches() ? Optional.of(Integer.valueOf(value)) : Optional.empty();
  }

  /** Hours, minutes and seconds between colons, or the last one or two of them. */
  public static Optional<TimeLimit> clock(String value) {
    if (!value.matches("\\d{1,8}(:\\d{1,4}){0,2}")) {
      return Optional.empty();
    }
    long seconds =
        Stream.of(value.split(":", -1))
            .mapToLong(Long::parseLong)
            .reduce(0, (sum, part) -> sum * 60 + part);
    return Optional.of(seconds).filter(all -> all > 0).map(Duration::ofSeconds).map(TimeLimit::of);
  }

  /** A path in which the scheduler replaces each of these tokens with its meaning. */
  public static Word path(String pattern, Map<String, Word> tokens) {
    Matcher token =
        Pattern.compile(
                tokens.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
            .matcher(pattern);
    Word path = Word.text("");
    int at = 0;
    for (; token.find(); at = token.end()) {
      path =
          path.append(pattern.substring(at, token.start()))
              .append(Objects.requireNonNull(tokens.get(token.group())));
    }
    return path.append(pattern.substring(at));
  }
}
