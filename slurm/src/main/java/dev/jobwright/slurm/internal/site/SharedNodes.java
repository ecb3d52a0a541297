package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.NodeFit;
import java.util.List;
import java.util.Set;

/**
 * Warns of a heterogeneous job whose components fit only by sharing a node. Slurm accepts it, but
 * as a rule starts it only when it can plan each component on nodes of its own.
 */
final class SharedNodes {
  private SharedNodes() {}

  static void check(List<ComponentRequest> components, Site site, Report report) {
    List<Set<NodeGroup>> places =
        components.stream()
            .map(
                request ->
                    new PartitionRules(request, site).queues().suitableNodes(request.queueNames()))
            .toList();
    for (Set<NodeGroup> place : places) {
      long needed = 0;
      for (int i = 0; i < places.size(); i++) {
        if (!places.get(i).isEmpty() && place.containsAll(places.get(i))) {
          needed += NodeFit.leastNodes(components.get(i).minimum());
        }
      }
      long present =
          place.stream().mapToLong(group -> group.count().orElse(Integer.MAX_VALUE)).sum();
      if (needed > present) {
        report.warning(
            CoreCode.SITE_LIMIT,
            "slurm.components",
            "components need "
                + needed
                + " nodes between them where "
                + site.name()
                + " has "
                + present
                + "; Slurm seldom lets them share one, so the job may wait for ever",
            "ask for fewer nodes, or merge components");
        return;
      }
    }
  }
}
