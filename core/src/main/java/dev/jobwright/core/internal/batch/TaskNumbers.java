package dev.jobwright.core.internal.batch;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The numbers under which an array's indices run on a scheduler that takes only one evenly spaced
 * range. Such a range keeps its numbers, or is shifted up to the lowest that the scheduler takes.
 * Any other set is numbered in order from there.
 */
public final class TaskNumbers {
  /** The variable that {@link #code} sets. */
  public static final String INDEX = "JOBWRIGHT_INDEX";

  private static final Layout CODE =
      Layout.load(
          ResourceFiles.of(file -> TaskNumbers.class.getResourceAsStream(file)), "task-index.ftl");

  private final int[] indices;
  private final int first;
  private final int step;
  private final boolean even;

  private TaskNumbers(int[] indices, int lowest) {
    int gap = indices.length == 1 ? 1 : indices[1] - indices[0];
    this.indices = indices;
    this.even = runEnd(0, gap) == indices.length;
    this.first = even ? Math.max(lowest, indices[0]) : lowest;
    this.step = even ? gap : 1;
  }

  public static TaskNumbers of(ArraySpec array, int lowest) {
    return new TaskNumbers(array.indices().toArray(), lowest);
  }

  public int count() {
    return indices.length;
  }

  /** As FIRST-LAST or FIRST-LAST:STEP. */
  public String range() {
    return first + "-" + (first + (count() - 1) * step) + (step == 1 ? "" : ":" + step);
  }

  /** Whether each task's number is its index. */
  public boolean areIndices() {
    return even && first == indices[0];
  }

  /** The number of the task with this index; empty if the array lacks it. */
  public OptionalInt numberOf(int index) {
    int position = Arrays.binarySearch(indices, index);
    return position < 0 ? OptionalInt.empty() : OptionalInt.of(first + position * step);
  }

  /** The index of the task with this number; empty if there is none. */
  public OptionalInt indexOf(int number) {
    int position = (number - first) / step;
    return number < first || (number - first) % step != 0 || position >= count()
        ? OptionalInt.empty()
        : OptionalInt.of(indices[position]);
  }

  /** Bash code that exports {@link #INDEX}, given the task's number as an operand of arithmetic. */
  public String code(String number) {
    return CODE.code(
        Map.of(
            "number",
            new Encoded(number),
            "first",
            first,
            "shift",
            first - indices[0],
            "runs",
            runs()),
        Shell.BASH);
  }

  /** The evenly spaced runs of an array that is not one, each as FIRST:STEP:COUNT. */
  private List<String> runs() {
    List<String> runs = new ArrayList<>();
    int start = even ? count() : 0;
    while (start < count()) {
      int gap = start + 1 < count() ? indices[start + 1] - indices[start] : 1;
      int end = runEnd(start, gap);
      runs.add(indices[start] + ":" + gap + ":" + (end - start));
      start = end;
    }
    return runs;
  }

  /** The first position after the start whose index is not this far from the one before. */
  private int runEnd(int start, int gap) {
    int end = start + 1;
    while (end < count() && indices[end] - indices[end - 1] == gap) {
      end++;
    }
    return end;
  }
}
