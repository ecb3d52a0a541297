package dev.jobwright.core.internal.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The numbers of an array's parts as its id has them, in order: {@code 42-44,47}. */
public final class NumberRanges {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,10})(?:-(\\d{1,10}))?");

  private NumberRanges() {}

  public static String of(List<String> numbers) {
    StringJoiner text = new StringJoiner(",");
    for (int from = 0, to = 0; from < numbers.size(); from = ++to) {
      while (to + 1 < numbers.size() && follows(numbers.get(to), numbers.get(to + 1))) {
        to++;
      }
      text.add(numbers.get(from) + (to > from ? "-" + numbers.get(to) : ""));
    }
    return text.toString();
  }

  /** Empty if the text is of another form, or has more than {@code most} numbers. */
  public static Optional<List<String>> parse(String text, int most) {
    List<String> numbers = new ArrayList<>();
    for (String piece : text.split(",", -1)) {
      Matcher range = RANGE.matcher(piece);
      if (!range.matches()) {
        return Optional.empty();
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (last < first || last - first >= most - numbers.size()) {
        return Optional.empty();
      }
      LongStream.rangeClosed(first, last).forEach(number -> numbers.add(Long.toString(number)));
    }
    return Optional.of(numbers);
  }

  private static boolean follows(String number, String next) {
    return number.matches("\\d{1,10}") && next.equals(Long.toString(Long.parseLong(number) + 1));
  }
}
