package dev.jobwright.condor.internal.probe;

import dev.jobwright.condor.internal.site.GpuMatch;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.GpuStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Asks a pool which slots have the GPUs of a request, and who holds them. */
public final class GpuSlots {
  /** A partitionable slot's GPUs are those that it has not given to its dynamic slots. */
  private static final List<String> COLUMNS =
      List.of("int(DynamicSlot =?= true)", "int(State == \"Unclaimed\" ? GPUs : 0)", "RemoteUser");

  private static final int DYNAMIC = 0;
  private static final int FREE = 1;
  private static final int USER = 2;

  private GpuSlots() {}

  public static GpuStatus status(Resources resources, Site site, Transport host) {
    GpuRequest request = onEachNode(resources);
    Report report = new Report();
    String constraint = new GpuMatch(request, site, report).node().toString();
    List<Diagnostic> warnings = report.orThrow();
    List<Slot> slots =
        Slot.query(host, constraint, COLUMNS).stream()
            .filter(slot -> slot.gpus().isPresent())
            .toList();
    Map<String, Set<String>> users = new HashMap<>();
    for (Slot slot : slots) {
      slot.text(USER)
          .ifPresent(
              user -> users.computeIfAbsent(parent(slot), name -> new TreeSet<>()).add(user));
    }
    List<GpuStatus.Node> nodes = new ArrayList<>();
    for (Slot slot : slots) {
      NodeGpus gpus = slot.gpus().orElseThrow();
      // The constraint counts a machine's GPUs, but a job gets those of one slot.
      if (slot.number(DYNAMIC).isEmpty() && gpus.count().orElseThrow() >= request.count()) {
        nodes.add(
            new GpuStatus.Node(
                slot.name(),
                gpus,
                slot.number(FREE).orElse(0),
                List.copyOf(users.getOrDefault(slot.name(), Set.of()))));
      }
    }
    return new GpuStatus(nodes, warnings);
  }

  /** Tasks share one node unless the job says otherwise. */
  private static GpuRequest onEachNode(Resources resources) {
    Resources fixed =
        resources.toBuilder()
            .nodes(resources.nodes().orElse(ResourceMath.nodes(resources).orElse(1)))
            .build();
    GpuRequest gpus = resources.gpus().orElseThrow();
    return gpus.withCount(ResourceMath.gpus(fixed, GpuRequest.Scope.NODE).orElse(1));
  }

  /** The dynamic slot slot1_2@node is a part of slot1@node. */
  private static String parent(Slot slot) {
    return slot.number(DYNAMIC).isEmpty() ? slot.name() : slot.name().replaceFirst("_\\d+@", "@");
  }
}
