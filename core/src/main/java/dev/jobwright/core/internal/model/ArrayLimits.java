package dev.jobwright.core.internal.model;

import dev.jobwright.core.ArraySpec;
import java.util.OptionalInt;

/**
 * What a scheduler takes as one array.
 *
 * @param longestScript in bytes, if the cluster has a limit other than the scheduler's default
 */
public record ArrayLimits(int highestIndex, int mostTasks, OptionalInt longestScript) {
  public static final ArrayLimits NONE = new ArrayLimits(Integer.MAX_VALUE, Integer.MAX_VALUE);

  public ArrayLimits(int highestIndex, int mostTasks) {
    this(highestIndex, mostTasks, OptionalInt.empty());
  }

  public boolean allow(ArraySpec array) {
    int highest = array.highestIndex();
    return highest <= highestIndex && (highest < mostTasks || array.indices().count() <= mostTasks);
  }

  /**
   * How many consecutive indices one part of a larger array may span. It is a power of ten, so a
   * task's index is its part's leading digits followed by the scheduler's own index. A scheduler
   * can then name a log after it, without arithmetic.
   */
  public int blockSize() {
    int size = 1;
    while (size * 10L <= Math.min(highestIndex + 1L, mostTasks)) {
      size *= 10;
    }
    return size;
  }
}
