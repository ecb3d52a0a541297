package dev.jobwright.core.internal.site;

import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Names the groups that a probe finds, and looks up those of a queue. */
public final class NodeGroups {
  private NodeGroups() {}

  /** A group of these nodes, named after the first and the last. */
  public static NodeGroup of(NodeGroup hardware, List<String> names) {
    String last = names.size() == 1 ? "" : ".." + names.get(names.size() - 1);
    return hardware.toBuilder().name(names.get(0) + last).count(names.size()).build();
  }

  /** The groups that this queue names. */
  public static List<NodeGroup> in(SiteQueue queue, Site site) {
    Set<String> names = new HashSet<>(queue.nodes());
    return site.nodeGroups().stream().filter(group -> names.contains(group.name())).toList();
  }

  /** Whether the group is named after this host, with or without its domain. */
  static boolean names(NodeGroup group, String host) {
    return Stream.of(group.name().split("\\.\\.", -1))
        .anyMatch(name -> (name + ".").startsWith(host + "."));
  }
}
