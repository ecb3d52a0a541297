package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.site.NodeGroups;
import dev.jobwright.gridengine.ResourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Groups the hosts that have the same hardware and queues. */
final class ProbedHosts {
  private record Kind(NodeGroup hardware, List<String> queues) {}

  private final Optional<String> gpus;
  private final Optional<String> model;
  private final List<Settings> queues;
  private final Map<String, String> capacities = new HashMap<>();

  private ProbedHosts(Complexes complexes, List<Settings> queues) {
    this.gpus = complexes.gpus().map(ResourceName::name);
    this.model = complexes.gpuModel();
    this.queues = queues;
  }

  /** The groups, each with its queues. */
  static Map<NodeGroup, List<String>> of(
      Commands commands, Complexes complexes, List<Settings> queues) {
    return new ProbedHosts(complexes, queues).read(commands);
  }

  private Map<NodeGroup, List<String>> read(Commands commands) {
    List<String> shown = Stream.concat(Stream.of("mem_total"), gpus.stream()).toList();
    List<Xml> hosts =
        Xml.parse(
                "qhost",
                commands.output("qhost", "-xml", "-q", "-F", String.join(",", shown)),
                "qhost")
            .all("host")
            .stream()
            .filter(host -> !host.all("queue").isEmpty())
            .toList();
    List<String> places = hosts.stream().flatMap(this::placesWithGpus).toList();
    if (!places.isEmpty()) {
      commands
          .output(
              Call.ofFunction("qconf", GridEngineProbe.FUNCTIONS, List.of("print_capacities"))
                  .withInput(places))
          .lines()
          .forEach(line -> capacities.put(line.split(" ", 2)[0], line));
    }
    Map<Kind, List<String>> kinds = new LinkedHashMap<>();
    for (Xml host : hosts) {
      kinds
          .computeIfAbsent(new Kind(hardware(host), queuesOf(host)), kind -> new ArrayList<>())
          .add(host.attribute("name"));
    }
    Map<NodeGroup, List<String>> groups = new LinkedHashMap<>();
    kinds.forEach(
        (kind, names) -> groups.put(NodeGroups.of(kind.hardware(), names), kind.queues()));
    return groups;
  }

  /** The host itself and its queues, where they define GPUs. */
  private Stream<String> placesWithGpus(Xml host) {
    if (gpus.isEmpty()) {
      return Stream.empty();
    }
    String name = host.attribute("name");
    List<String> inQueues =
        queues.stream()
            .filter(queue -> queuesOf(host).contains(queue.text("qname")))
            .filter(
                queue ->
                    Stream.concat(gpus.stream(), model.stream())
                        .anyMatch(
                            resource -> queue.text("complex_values").contains(resource + "=")))
            .map(queue -> queue.text("qname") + "@" + name)
            .toList();
    return inQueues.isEmpty() && values(host, "resourcevalue", gpus.get()).findAny().isEmpty()
        ? Stream.empty()
        : Stream.concat(Stream.of(name), inQueues.stream());
  }

  private NodeGroup hardware(Xml host) {
    NodeGroup.Builder group = NodeGroup.builder("hardware");
    // A job gets slots, of which a site may have more or fewer than cores.
    values(host, "queuevalue", "slots")
        .flatMap(slots -> Amounts.count(slots).stream())
        .max(Comparator.naturalOrder())
        .ifPresent(group::cpus);
    // Hosts of one kind differ by a few pages, which the shorter figure hides.
    values(host, "hostvalue", "mem_total")
        .flatMap(total -> Amounts.memory(total, 1).stream())
        .forEach(total -> group.memory(Memory.ofMebibytes(total.toMebibytes())));
    configured(host, gpus)
        .flatMap(count -> Amounts.count(count.replaceFirst("\\(.*", "")).stream())
        .findFirst()
        .ifPresent(
            count -> {
              NodeGpus.Builder kind = NodeGpus.builder().count(count);
              configured(host, model).findFirst().ifPresent(kind::model);
              group.gpus(kind.build());
            });
    return group.build();
  }

  private Stream<String> configured(Xml host, Optional<String> resource) {
    return placesWithGpus(host)
        .map(place -> capacities.getOrDefault(place, ""))
        .flatMap(list -> resource.map(name -> Amounts.setting(list, name)).stream())
        .filter(value -> !value.isEmpty());
  }

  private static List<String> queuesOf(Xml host) {
    return host.all("queue").stream().map(queue -> queue.attribute("name")).sorted().toList();
  }

  private static Stream<String> values(Xml host, String tag, String name) {
    return host.all(tag).stream().filter(one -> one.attribute("name").equals(name)).map(Xml::text);
  }
}
