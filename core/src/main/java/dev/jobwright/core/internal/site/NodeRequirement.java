package dev.jobwright.core.internal.site;

import dev.jobwright.core.NodeGroup;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Something that each node of a job must have.
 *
 * @param explanation makes the diagnostic, given the groups of which none meets it
 */
public record NodeRequirement(
    Predicate<NodeGroup> metBy, Function<List<NodeGroup>, UnmetRequirement> explanation) {
  /** Stands for an unknown amount. It is above any request, so it refuses none. */
  public static final long UNLIMITED = 1L << 60;

  /** Requires an amount. The explanation is given the most that any node has. */
  public static NodeRequirement atLeast(
      long asked, ToLongFunction<NodeGroup> has, LongFunction<UnmetRequirement> explanation) {
    return new NodeRequirement(
        group -> has.applyAsLong(group) >= asked,
        groups -> explanation.apply(groups.stream().mapToLong(has).max().orElse(0)));
  }
}
