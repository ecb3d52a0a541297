package dev.jobwright.core.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Finds what keeps a request from ever being placed on a queue's nodes, on any scheduler. Whatever
 * the site or the request leaves unknown is assumed to fit.
 */
public final class NodeFit {
  private static final NodeGroup UNKNOWN_NODES =
      NodeGroup.builder("unknown").gpus(NodeGpus.builder().build()).build();

  private final Site site;
  private final SiteQueue queue;
  private final List<NodeGroup> groups;

  private NodeFit(Site site, SiteQueue queue, List<NodeGroup> groups) {
    this.site = site;
    this.queue = queue;
    this.groups = groups;
  }

  /** For one queue of the site. */
  static NodeFit in(SiteQueue queue, Site site) {
    return new NodeFit(site, queue, NodeGroups.in(queue, site));
  }

  /** For all the site's nodes, with no queue's limits. */
  public static NodeFit anywhere(Site site) {
    return new NodeFit(site, SiteQueue.builder(site.name()).build(), site.nodeGroups());
  }

  SiteQueue queue() {
    return queue;
  }

  /** The nodes; empty if they are unknown. */
  List<NodeGroup> groups() {
    return groups;
  }

  /**
   * The requirements that the nodes do not meet; empty if the request fits.
   *
   * @param usable which GPUs the job can use
   * @param schedulerRequirements what else the scheduler requires of each node
   */
  public List<UnmetRequirement> unmet(
      Resources asked, Predicate<NodeGpus> usable, List<NodeRequirement> schedulerRequirements) {
    boolean known = !groups.isEmpty();
    PerNodeRequest perNode = new PerNodeRequest(asked, queue, site, known ? usable : gpus -> true);
    List<NodeGroup> all = known ? groups : List.of(UNKNOWN_NODES);
    List<NodeGroup> left = all;
    List<UnmetRequirement> found = new ArrayList<>();
    for (NodeRequirement requirement :
        Copies.plusAll(known ? schedulerRequirements : List.of(), perNode.requirements())) {
      List<NodeGroup> meeting = left.stream().filter(requirement.metBy()).toList();
      if (!meeting.isEmpty()) {
        left = meeting;
      } else {
        UnmetRequirement unmet = requirement.explanation().apply(left);
        found.add(
            all.stream().noneMatch(requirement.metBy())
                ? unmet
                : new UnmetRequirement(
                    unmet.field(),
                    unmet.message() + ", among the nodes that meet the rest of the request",
                    unmet.remedy()));
      }
    }
    if (found.isEmpty()) {
      unmetInTotal(asked, perNode, left, left.size() < all.size()).ifPresent(found::add);
    }
    return found;
  }

  /** The groups that meet every requirement of a single node. */
  Stream<NodeGroup> suitable(
      Resources asked, Predicate<NodeGpus> usable, List<NodeRequirement> schedulerRequirements) {
    List<NodeRequirement> requirements =
        Copies.plusAll(
            schedulerRequirements, new PerNodeRequest(asked, queue, site, usable).requirements());
    return groups.stream()
        .filter(
            group ->
                requirements.stream().allMatch(requirement -> requirement.metBy().test(group)));
  }

  /** Checks the job's total nodes, tasks and GPUs against all suitable nodes together. */
  private Optional<UnmetRequirement> unmetInTotal(
      Resources asked, PerNodeRequest perNode, List<NodeGroup> suitable, boolean narrowed) {
    long present = totalCapacity(NodeRequirement.UNLIMITED, suitable, group -> 1);
    long allowed = Math.min(present, orUnlimited(queue.maxNodes()));
    int least = leastNodes(asked);
    if (least > allowed) {
      return Optional.of(
          new UnmetRequirement(
              asked.nodes().isPresent() ? "resources.nodes" : "resources.tasks",
              "asks for "
                  + least
                  + " nodes; the most is "
                  + allowed
                  + (narrowed && allowed == present ? " that meet the rest of the request" : ""),
              asked.nodes().isPresent()
                  ? "set nodes to " + allowed
                  : "set tasks to " + allowed * asked.tasksPerNode().orElse(1)));
    }
    long wanted = Math.min(orUnlimited(mostNodes(asked)), orUnlimited(asked.tasks()));
    long nodes = Math.min(allowed, wanted);
    String where = " on " + nodes + (nodes == 1 ? " node" : " nodes");
    String orMore = nodes < allowed ? ", or spread the job over more nodes" : "";
    long tasks = totalCapacity(nodes, suitable, perNode::taskCapacity);
    if (asked.tasks().orElse(1) > tasks) {
      return Optional.of(
          new UnmetRequirement(
              "resources.tasks",
              "asks for "
                  + asked.tasks().orElse(1)
                  + " tasks; the most is "
                  + tasks
                  + " of this size"
                  + where,
              "set tasks to " + tasks + orMore));
    }
    long gpus = totalCapacity(nodes, suitable, perNode::gpuCapacity);
    return asked
        .gpus()
        .filter(request -> request.scope() == GpuRequest.Scope.JOB && request.count() > gpus)
        .map(
            request ->
                new UnmetRequirement(
                    "gpus",
                    "asks for "
                        + request.count()
                        + " "
                        + new GpuFit(request, site).describe()
                        + "; the most is "
                        + gpus
                        + where,
                    "ask for " + gpus + orMore));
  }

  /** The fewest nodes that the request allows. */
  public static int leastNodes(Resources asked) {
    return Math.max(asked.nodes().orElse(1), ResourceMath.nodes(asked).orElse(1));
  }

  /** The most nodes that the request allows, if it sets a number. */
  static OptionalInt mostNodes(Resources asked) {
    return asked.maxNodes().isPresent() ? asked.maxNodes() : asked.nodes();
  }

  /** The total capacity of at most this many nodes, taking the largest first. */
  private static long totalCapacity(
      long nodes, List<NodeGroup> suitable, ToLongFunction<NodeGroup> capacity) {
    long left = nodes;
    double sum = 0;
    for (NodeGroup group :
        suitable.stream().sorted(Comparator.comparingLong(capacity).reversed()).toList()) {
      long taken = Math.min(left, orUnlimited(group.count()));
      sum += (double) taken * (double) capacity.applyAsLong(group);
      left -= taken;
    }
    return Math.min(NodeRequirement.UNLIMITED, (long) sum);
  }

  static long orUnlimited(OptionalInt known) {
    return known.isPresent() ? known.getAsInt() : NodeRequirement.UNLIMITED;
  }
}
