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
 * @param shortfall what to say when none of these groups has it
 */
public record NodeRequirement(
    Predicate<NodeGroup> metBy, Function<List<NodeGroup>, UnmetRequirement> explanation) {
  /** An amount that is unknown, and so above any request. */
  public static final long UNLIMITED = 1L << 60;

  /** An amount, with what to say of the most that any node has. */
  public static NodeRequirement atLeast(
      long asked, ToLongFunction<NodeGroup> has, LongFunction<UnmetRequirement> explanation) {
    return new NodeRequirement(
        group -> has.applyAsLong(group) >= asked,
        groups -> explanation.apply(groups.stream().mapToLong(has).max().orElse(0)));
  }
}
