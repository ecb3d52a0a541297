package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The indices for which a job runs, once each, and how many of them may run at a time. */
@AutoValue
public abstract class ArraySpec {
  /** The highest index that any Slurm can be configured for. */
  private static final int HIGHEST = 4_000_000;

  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})(?::(\\d{1,9}))?)?");

  record Range(int first, int last, int step) {
    Range {
      if (first < 0 || last < first || last > HIGHEST || step < 1) {
        throw Require.invalid(
            "array",
            "the range " + first + "-" + last + (step == 1 ? "" : ":" + step) + " is not valid",
            "count upwards, in steps of 1 or more, between 0 and " + HIGHEST);
      }
    }

    @Override
    public String toString() {
      return first + (last == first ? "" : "-" + last + (step == 1 ? "" : ":" + step));
    }
  }

  ArraySpec() {}

  abstract List<Range> ranges();

  /** The most tasks that run at a time. */
  public abstract OptionalInt throttle();

  /** The indices from {@code first} to {@code last}, both included. */
  public static ArraySpec range(int first, int last) {
    return range(first, last, 1);
  }

  /** Every {@code step}th index from {@code first} to at most {@code last}. */
  public static ArraySpec range(int first, int last, int step) {
    return create(List.of(newRange(first, last, step)));
  }

  /** Exactly these indices. */
  public static ArraySpec of(int... indices) {
    return create(Arrays.stream(indices).mapToObj(index -> newRange(index, index, 1)).toList());
  }

  /**
   * Reads ranges with an optional step and throttle: {@code 0-99%10}, {@code 1,5,10-20:2}.
   *
   * @throws RefusedException for anything else; a bare number could be a count or an index
   */
  public static ArraySpec parse(String text) {
    String spec = text.strip().replaceAll("\\h*+([-,:%])\\h*+", "$1");
    int percent = spec.indexOf('%');
    String indices = percent < 0 ? spec : spec.substring(0, percent);
    if (indices.matches("\\d{1,9}")) {
      int number = Integer.parseInt(indices);
      throw Require.refusal(
          CoreCode.AMBIGUOUS_VALUE,
          "array",
          number + " can mean so many tasks, or one task with that index",
          "write 0-"
              + Math.max(0, number - 1)
              + " for the count, or "
              + number
              + "-"
              + number
              + " for the index");
    }
    List<Range> ranges = new ArrayList<>();
    for (String piece : indices.split(",", -1)) {
      Matcher range = RANGE.matcher(piece);
      if (!range.matches() || (percent >= 0 && !spec.substring(percent).matches("%\\d{1,9}"))) {
        throw Require.invalid(
            "array",
            Report.quote(text) + " is not a set of indices",
            "write 0-99, 1,5,7 or 0-20:4, and add %10 to run ten at a time");
      }
      int first = Integer.parseInt(range.group(1));
      ranges.add(newRange(first, number(range.group(2), first), number(range.group(3), 1)));
    }
    ArraySpec array = create(ranges);
    return percent < 0 ? array : array.withThrottle(Integer.parseInt(spec.substring(percent + 1)));
  }

  /** The same indices, with at most this many running at a time. */
  public final ArraySpec withThrottle(int running) {
    return new AutoValue_ArraySpec(ranges(), OptionalInt.of(Require.positive("array", running)));
  }

  /** The indices in ascending order, each once. */
  public final IntStream indices() {
    if (ranges().size() == 1) {
      // The usual case needs no sorting.
      Range only = ranges().get(0);
      return IntStream.rangeClosed(0, (only.last() - only.first()) / only.step())
          .map(position -> only.first() + position * only.step());
    }
    BitSet indices = new BitSet();
    for (Range range : ranges()) {
      if (range.step() == 1) {
        indices.set(range.first(), range.last() + 1);
      } else {
        for (long index = range.first(); index <= range.last(); index += range.step()) {
          indices.set((int) index);
        }
      }
    }
    return indices.stream();
  }

  /** The highest index. This, not the number of tasks, is what Slurm limits. */
  public final int highestIndex() {
    int highest = 0;
    for (Range range : ranges()) {
      highest = Math.max(highest, range.last() - (range.last() - range.first()) % range.step());
    }
    return highest;
  }

  /** The form that {@link #parse} and Slurm read. */
  @Override
  public final String toString() {
    Range first = ranges().get(0);
    String indices =
        ranges().size() == 1 && first.first() == first.last()
            ? first + "-" + first
            : ranges().stream().map(Range::toString).collect(Collectors.joining(","));
    return throttle().isPresent() ? indices + "%" + throttle().getAsInt() : indices;
  }

  private static Range newRange(int first, int last, int step) {
    return new Range(first, last, first == last ? Math.min(step, 1) : step);
  }

  private static int number(@Nullable String digits, int absent) {
    return digits == null ? absent : Integer.parseInt(digits);
  }

  private static ArraySpec create(List<Range> ranges) {
    if (ranges.isEmpty()) {
      throw Require.invalid("array", "the array has no index", "give at least one");
    }
    return new AutoValue_ArraySpec(List.copyOf(ranges), OptionalInt.empty());
  }
}
