package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.word.Shell;
import java.util.Map;

/** Gives a task its index, also in {@code PBS_ARRAY_INDEX}, whatever number it runs under. */
final class TaskIndex {
  private static final Layout OWN = Layout.load(PbsDialect.FILES, "own-index.ftl");

  private TaskIndex() {}

  static String code(ArraySpec array) {
    TaskNumbers numbers = TaskNumbers.of(array, 0);
    boolean single = numbers.count() == 1;
    String code = numbers.code(single ? Integer.toString(array.highestIndex()) : "PBS_ARRAY_INDEX");
    return single || !numbers.areIndices()
        ? code + "\n" + OWN.code(Map.of("single", single), Shell.BASH)
        : code;
  }
}
