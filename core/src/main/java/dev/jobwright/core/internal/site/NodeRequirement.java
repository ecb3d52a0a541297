package dev.jobwright.core.internal.site;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import java.util.List;
import java.util.Optional;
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

  /** Requires the memory that a native setting asks for on each node. */
  public static NodeRequirement memory(String field, long mebibytes) {
    return atLeast(
        mebibytes,
        group -> group.memory().map(Memory::toMebibytes).orElse(UNLIMITED),
        most ->
            new UnmetRequirement(
                field,
                "asks for %s of memory on a node; the most is %s"
                    .formatted(Memory.ofMebibytes(mebibytes), Memory.ofMebibytes(most)),
                "ask for less"));
  }

  /** Requires the GPUs that a native setting asks for on each node. */
  public static NodeRequirement gpus(String field, long count) {
    return atLeast(
        count,
        group ->
            group.gpus().stream().mapToLong(gpus -> gpus.count().orElse(Integer.MAX_VALUE)).sum(),
        most ->
            new UnmetRequirement(
                field,
                "asks for " + count + " GPUs on a node; the most is " + most,
                "ask for fewer"));
  }

  /** Requires one of these hosts. Empty unless the name of a group tells where each of them is. */
  public static Optional<NodeRequirement> hosts(String field, List<String> hosts, Site site) {
    boolean known =
        hosts.stream()
            .allMatch(
                host -> site.nodeGroups().stream().anyMatch(one -> NodeGroups.names(one, host)));
    if (hosts.isEmpty() || !known) {
      return Optional.empty();
    }
    return Optional.of(
        new NodeRequirement(
            group -> hosts.stream().anyMatch(host -> NodeGroups.names(group, host)),
            groups ->
                new UnmetRequirement(
                    field,
                    "asks for the host " + String.join(" or ", hosts) + ", which is not there",
                    "name another host, or none")));
  }

  /** Requires an amount. The explanation is given the most that any node has. */
  public static NodeRequirement atLeast(
      long asked, ToLongFunction<NodeGroup> has, LongFunction<UnmetRequirement> explanation) {
    return new NodeRequirement(
        group -> has.applyAsLong(group) >= asked,
        groups -> explanation.apply(groups.stream().mapToLong(has).max().orElse(0)));
  }
}
