package dev.jobwright.core.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import java.util.Collection;
import java.util.OptionalLong;

/** Fixes the number of nodes where a job leaves it open, for a scheduler that takes no range. */
public final class NodeCount {
  private static final String FIELD = "resources.nodes";

  private NodeCount() {}

  /**
   * The request on the fewest nodes that hold it. It stays open if the nodes are unknown, unless
   * the scheduler needs a count.
   *
   * @param groups the nodes that the job could get; empty if they are unknown
   */
  public static Resources fix(
      Resources asked,
      Collection<NodeGroup> groups,
      String scheduler,
      boolean needsCount,
      Report report) {
    if (ResourceMath.nodes(asked).isPresent()) {
      return asked;
    }
    OptionalLong room =
        asked.tasksPerNode().isPresent()
            ? OptionalLong.of(asked.tasksPerNode().getAsInt())
            : groups.stream()
                .filter(group -> group.cpus().isPresent())
                .mapToLong(group -> Math.max(1, mostTasks(asked, group)))
                .max();
    if (room.isEmpty() && asked.nodes().isEmpty()) {
      if (!needsCount) {
        return asked;
      }
      report.warning(
          CoreCode.AMBIGUOUS_VALUE,
          FIELD,
          scheduler
              + " needs the number of nodes for what the job asks of each, so all "
              + asked.tasks().orElse(1)
              + " tasks are put on one",
          "set resources.nodes or tasksPerNode, or use a site that describes its nodes");
    }
    long needed = (asked.tasks().orElse(1) - 1) / room.orElse(Integer.MAX_VALUE) + 1;
    int most = asked.maxNodes().orElse(Integer.MAX_VALUE);
    int nodes = (int) Math.min(most, Math.max(asked.nodes().orElse(1), needed));
    int gpus =
        asked
            .gpus()
            .filter(all -> all.scope() == GpuRequest.Scope.JOB)
            .map(GpuRequest::count)
            .orElse(0);
    while (gpus % nodes != 0
        && nodes < Math.min(gpus, Math.min(most, asked.tasks().orElse(most)))) {
      nodes++;
    }
    if (asked.nodes().isPresent()) {
      report.note(
          CoreCode.NOT_ENFORCED,
          FIELD,
          scheduler + " takes no range of nodes, so the job asks for " + nodes,
          "give one number to choose another");
    } else if (nodes > 1) {
      report.note(
          SiteCode.SITE_CHOICE,
          FIELD,
          "asks for " + nodes + " nodes, the fewest that hold its tasks",
          "set resources.nodes to choose another number");
    }
    return asked.toBuilder().nodes(nodes).build();
  }

  /** Whether the request holds anything that is counted for each node. */
  public static boolean countsByNode(Resources asked) {
    return asked.exclusive()
        || asked.disk().isPresent()
        || asked.memory().filter(memory -> memory.scope() == MemoryRequest.Scope.NODE).isPresent()
        || asked.gpus().filter(gpus -> gpus.scope() != GpuRequest.Scope.TASK).isPresent();
  }

  private static long mostTasks(Resources asked, NodeGroup group) {
    long cpus = asked.cpusPerTask().orElse(1);
    long most = group.cpus().orElse(1) / cpus;
    long present = group.gpus().stream().mapToLong(gpus -> gpus.count().orElse(0)).max().orElse(0);
    if (asked.gpus().isPresent() && present > 0) {
      GpuRequest gpus = asked.gpus().get();
      most =
          switch (gpus.scope()) {
            case TASK -> Math.min(most, present / gpus.count());
            case JOB -> Math.min(most, present * asked.tasks().orElse(1) / gpus.count());
            case NODE -> most;
          };
    }
    long perCpu =
        asked
            .memory()
            .filter(memory -> memory.scope() == MemoryRequest.Scope.CPU)
            .flatMap(MemoryRequest::amount)
            .map(Memory::toMebibytes)
            .orElse(0L);
    return perCpu == 0 || group.memory().isEmpty()
        ? most
        : Math.min(most, group.memory().get().toMebibytes() / perCpu / cpus);
  }
}
