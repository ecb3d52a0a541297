package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.ArraySpec;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** PBS takes an array only as one range of two tasks or more. */
final class TaskNumbers {
  private TaskNumbers() {}

  static Optional<ArraySpec> of(ArraySpec array) {
    int[] all = array.indices().toArray();
    if (all.length == 1) {
      return Optional.empty();
    }
    ArraySpec range =
        isRange(all)
            ? ArraySpec.range(all[0], all[all.length - 1], all[1] - all[0])
            : ArraySpec.range(0, all.length - 1);
    return Optional.of(
        array.throttle().isPresent() ? range.withThrottle(array.throttle().getAsInt()) : range);
  }

  static String index(ArraySpec array) {
    int[] all = array.indices().toArray();
    if (all.length == 1) {
      return "export JOBWRIGHT_ARRAY_INDEX=" + all[0];
    }
    return isRange(all)
        ? "export JOBWRIGHT_ARRAY_INDEX=$PBS_ARRAY_INDEX"
        : Arrays.stream(all)
            .mapToObj(Integer::toString)
            .collect(
                Collectors.joining(
                    " ",
                    "indices=(",
                    ")\nexport JOBWRIGHT_ARRAY_INDEX=${indices[PBS_ARRAY_INDEX]}"));
  }

  private static boolean isRange(int[] all) {
    return IntStream.range(1, all.length).allMatch(i -> all[i] - all[i - 1] == all[1] - all[0]);
  }
}
