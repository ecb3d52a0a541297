package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.internal.site.NodeGroups;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Groups the vnodes that pbsnodes lists into hosts, and the hosts into groups of one kind. */
final class ProbedNodes {
  private static final String HAS = "resources_available.";

  /** What sites call the resource that holds a GPU's model. */
  private static final List<String> GPU_MODELS = List.of("gpu_type", "gpu_model", "gputype");

  /**
   * @param queues the queues that its vnodes are tied to; an empty name stands for none
   * @param lists the values of {@code Qlist}, with which many sites give a node several queues
   */
  private record Kind(NodeGroup hardware, List<String> queues, List<String> lists) {}

  private final Map<Kind, NodeGroup> groups = new LinkedHashMap<>();
  private final List<Attributes> vnodes;

  ProbedNodes(List<Attributes> vnodes) {
    this.vnodes = vnodes;
    Map<String, List<Attributes>> hosts = new LinkedHashMap<>();
    for (Attributes vnode : vnodes) {
      String host = vnode.text(HAS + "host");
      hosts
          .computeIfAbsent(host.isEmpty() ? vnode.name() : host, name -> new ArrayList<>())
          .add(vnode);
    }
    Map<Kind, List<String>> kinds = new LinkedHashMap<>();
    hosts.forEach(
        (name, parts) -> kinds.computeIfAbsent(kind(parts), kind -> new ArrayList<>()).add(name));
    kinds.forEach((kind, names) -> groups.put(kind, NodeGroups.of(kind.hardware(), names)));
  }

  List<NodeGroup> groups() {
    return List.copyOf(groups.values());
  }

  /** The resource in which these nodes name their GPUs' model. */
  Optional<String> gpuModelResource() {
    return GPU_MODELS.stream()
        .filter(name -> vnodes.stream().anyMatch(vnode -> !vnode.text(HAS + name).isEmpty()))
        .findFirst();
  }

  /** The names of the groups on which an execution queue runs its jobs. */
  List<String> of(Attributes queue) {
    boolean hasOwn = groups.keySet().stream().anyMatch(k -> k.queues().contains(queue.name()));
    String list = queue.text("default_chunk.Qlist");
    return groups.entrySet().stream()
        .filter(group -> group.getKey().queues().contains(hasOwn ? queue.name() : ""))
        .filter(group -> list.isEmpty() || group.getKey().lists().contains(list))
        .map(group -> group.getValue().name())
        .toList();
  }

  private Kind kind(List<Attributes> parts) {
    NodeGroup.Builder host = NodeGroup.builder("hardware");
    int cpus = sum(parts, "ncpus");
    if (cpus > 0) {
      host.cpus(cpus);
    }
    // Rounded down, since a request is rounded up.
    long mebibytes =
        parts.stream()
                .flatMap(part -> part.size(HAS + "mem").stream())
                .mapToLong(Memory::bytes)
                .sum()
            >> 20;
    if (mebibytes > 0) {
      host.memory(Memory.ofMebibytes(mebibytes));
    }
    if (sum(parts, "ngpus") > 0) {
      NodeGpus.Builder gpus = NodeGpus.builder().count(sum(parts, "ngpus"));
      gpuModelResource().flatMap(name -> all(parts, name).findFirst()).ifPresent(gpus::model);
      host.gpus(gpus.build());
    }
    return new Kind(
        host.build(),
        parts.stream().map(part -> part.text("queue")).distinct().sorted().toList(),
        all(parts, "Qlist").distinct().sorted().toList());
  }

  private static int sum(List<Attributes> parts, String resource) {
    return parts.stream().mapToInt(part -> part.positive(HAS + resource).orElse(0)).sum();
  }

  private static Stream<String> all(List<Attributes> parts, String resource) {
    return parts.stream().flatMap(part -> part.names(HAS + resource).stream());
  }
}
