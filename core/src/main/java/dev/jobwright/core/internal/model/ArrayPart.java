package dev.jobwright.core.internal.model;

import dev.jobwright.core.ArraySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The tasks of an array that lie in one block of indices, as an array of their own. Equal indices
 * give equal parts, so a task and its counterpart in another job have the same index there too.
 *
 * @param number counts the parts from 0
 * @param offset the block's first index
 * @param indices less the offset, with this part's share of the throttle
 * @param previous the parts that have to end first, nearest first, so that the throttle holds for
 *     the whole
 */
public record ArrayPart(
    Whole whole, int number, int offset, ArraySpec indices, List<Integer> previous) {
  /** A part that is cancelled or skipped ends before its turn, so the nearest is not enough. */
  private static final int MOST_PREVIOUS = 10;

  /**
   * The array that was split.
   *
   * @param step the distance between its indices; 1 if that varies
   */
  public record Whole(int blockSize, int tasks, int first, int last, int step) {
    public static Whole of(ArraySpec array, int blockSize) {
      int[] all = array.indices().toArray();
      int step = all.length > 1 && runEnd(all, 0) == all.length - 1 ? all[1] - all[0] : 1;
      return new Whole(blockSize, all.length, all[0], all[all.length - 1], step);
    }

    /** Whether all its indices are one step apart. */
    public boolean isEven() {
      return last - first == (tasks - 1) * step;
    }
  }

  /** The parts in ascending order. A block without a task has none. */
  public static List<ArrayPart> split(ArraySpec array, int blockSize) {
    return split(array, Whole.of(array, blockSize));
  }

  /** The same for an array that may be only some tasks of the whole. */
  public static List<ArrayPart> split(ArraySpec array, Whole whole) {
    int[] all = array.indices().toArray();
    int blockSize = whole.blockSize();
    List<ArrayPart> parts = new ArrayList<>();
    for (int from = 0, to = 0; from < all.length; from = to) {
      int offset = all[from] - all[from] % blockSize;
      while (to < all.length && all[to] - offset < blockSize) {
        to++;
      }
      int[] own = Arrays.stream(all, from, to).map(index -> index - offset).toArray();
      parts.add(new ArrayPart(whole, parts.size(), offset, asRanges(own), List.of()));
    }
    int throttle = array.throttle().orElse(all.length);
    return throttle < all.length ? throttled(parts, throttle, all.length) : parts;
  }

  /**
   * A scheduler throttles each part by itself, so the parts run one after another. If they are
   * smaller than the throttle, they form several chains, which share it.
   */
  private static List<ArrayPart> throttled(List<ArrayPart> parts, int throttle, int tasks) {
    int chains = (int) (((long) throttle * parts.size() + tasks - 1) / tasks);
    return parts.stream()
        .map(
            part -> {
              int share = throttle / chains + (part.number % chains < throttle % chains ? 1 : 0);
              return new ArrayPart(
                  part.whole,
                  part.number,
                  part.offset,
                  part.indices.withThrottle(share),
                  Stream.iterate(part.number - chains, other -> other >= 0, other -> other - chains)
                      .limit(MOST_PREVIOUS)
                      .toList());
            })
        .toList();
  }

  /** These ascending indices, written as few ranges. */
  public static ArraySpec asRanges(int[] indices) {
    if (indices.length == 1) {
      return ArraySpec.of(indices);
    }
    StringJoiner text = new StringJoiner(",");
    for (int from = 0; from < indices.length; ) {
      int to = runEnd(indices, from);
      if (to - from < 2) {
        text.add(Integer.toString(indices[from++]));
      } else {
        text.add(indices[from] + "-" + indices[to] + ":" + (indices[from + 1] - indices[from]));
        from = to + 1;
      }
    }
    return ArraySpec.parse(text.toString());
  }

  /** The position of the last index that follows this one at equal distances. */
  private static int runEnd(int[] indices, int from) {
    int to = Math.min(from + 1, indices.length - 1);
    while (to + 1 < indices.length
        && indices[to + 1] - indices[to] == indices[from + 1] - indices[from]) {
      to++;
    }
    return to;
  }
}
