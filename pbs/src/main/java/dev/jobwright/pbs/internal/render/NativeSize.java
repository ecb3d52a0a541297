package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.importing.SettingValues;
import dev.jobwright.core.internal.site.NodeGroups;
import dev.jobwright.core.internal.site.UnmetRequirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds the size and time that a job states in {@code pbs.resources} against one queue. What the
 * site leaves unknown, or cannot be read, is taken to fit.
 */
final class NativeSize {
  private static final String FIELD = "pbs.resources.";
  private static final long ANY = Integer.MAX_VALUE;
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15})([kmgtp]?)([bw]?)");

  private final Map<String, String> asked;
  private final SiteQueue queue;
  private final List<NodeGroup> nodes;
  private final List<Resource> resources;

  /** Memory counts in mebibytes. */
  private record Resource(String name, String unit, ToLongFunction<NodeGroup> onNode, long limit) {
    long most(NodeGroup node) {
      return Math.min(limit, onNode.applyAsLong(node));
    }
  }

  private record Chunk(long count, Map<String, String> values) {
    double of(Resource resource) {
      Matcher amount =
          AMOUNT.matcher(values.getOrDefault(resource.name(), "").toLowerCase(Locale.ROOT));
      if (!amount.matches()) {
        return 0;
      }
      double number = Double.parseDouble(amount.group(1));
      int power = amount.group(2).isEmpty() ? 0 : "kmgtp".indexOf(amount.group(2)) + 1;
      return resource.unit().isEmpty()
          ? number
          : number * Math.pow(1024, power - 2) * (amount.group(3).equals("w") ? 8 : 1);
    }
  }

  NativeSize(JobSpec job, Site site, SiteQueue queue) {
    this.asked = PbsExtensions.options(job).resources();
    this.queue = queue;
    this.nodes = site.queues().isEmpty() ? site.nodeGroups() : NodeGroups.in(queue, site);
    this.resources =
        List.of(
            new Resource("ncpus", "", node -> orAny(node.cpus()), orAny(queue.maxCpusPerNode())),
            new Resource(
                "mem", "mb", node -> orAny(node.memory()), orAny(queue.maxMemoryPerNode())),
            new Resource(
                PbsExtensions.site(site).gpuResource().orElse("ngpus"),
                "",
                node -> node.gpus().stream().mapToLong(gpus -> orAny(gpus.count())).sum(),
                ANY));
  }

  /** The native time for the site's rules, unless {@link #unmet} objects to it already. */
  Optional<TimeLimit> admittedTime() {
    return tooLong().isPresent() ? Optional.empty() : time();
  }

  List<UnmetRequirement> unmet() {
    List<UnmetRequirement> found = new ArrayList<>();
    tooLong().ifPresent(found::add);
    List<Chunk> chunks = chunks();
    List<UnmetRequirement> tooLarge =
        chunks.stream().flatMap(chunk -> tooLarge(chunk).stream()).distinct().toList();
    found.addAll(tooLarge);
    if (tooLarge.isEmpty() && asked.containsKey("select")) {
      tooMany(chunks).ifPresent(found::add);
    }
    return found;
  }

  private Optional<TimeLimit> time() {
    return SettingValues.clock(asked.getOrDefault("walltime", ""));
  }

  private Optional<UnmetRequirement> tooLong() {
    return queue
        .maxTime()
        .filter(most -> time().flatMap(TimeLimit::duration).orElse(most).compareTo(most) > 0)
        .map(
            most ->
                new UnmetRequirement(
                    FIELD + "walltime",
                    "asks for the time "
                        + time().orElseThrow()
                        + "; the most is "
                        + TimeLimit.of(most),
                    "ask for less time"));
  }

  /** Without select, PBS makes one chunk of the job-wide resources. */
  private List<Chunk> chunks() {
    String select = asked.get("select");
    if (select == null) {
      return List.of(new Chunk(1, asked));
    }
    List<Chunk> chunks = new ArrayList<>();
    for (String chunk : select.replaceAll("\"[^\"]*\"|'[^']*'", "").split("\\+", -1)) {
      Map<String, String> values = new HashMap<>();
      long count = 1;
      for (String item : chunk.split(":", -1)) {
        String[] pair = item.strip().split("=", 2);
        if (pair.length == 2) {
          values.put(pair[0], pair[1]);
        } else if (pair[0].matches("\\d{1,9}")) {
          count = Long.parseLong(pair[0]);
        }
      }
      chunks.add(new Chunk(count, values));
    }
    return chunks;
  }

  private Optional<UnmetRequirement> tooLarge(Chunk chunk) {
    boolean selects = asked.containsKey("select");
    for (Resource resource : resources) {
      long most = nodes.stream().mapToLong(resource::most).max().orElse(resource.limit());
      if (most < ANY && chunk.of(resource) > most) {
        String name = resource.name();
        return Optional.of(
            new UnmetRequirement(
                FIELD + (selects ? "select" : name),
                "asks for %s=%s on one node; the most is %s%s"
                    .formatted(name, chunk.values().get(name), most, resource.unit()),
                most == 0 ? "remove " + name : "ask for " + name + "=" + most + resource.unit()));
      }
    }
    return nodes.isEmpty() || nodes.stream().anyMatch(node -> room(chunk, node) > 0)
        ? Optional.empty()
        : ofSelect("asks for CPUs, memory and GPUs that no node has together", "ask for less");
  }

  private Optional<UnmetRequirement> tooMany(List<Chunk> chunks) {
    List<String> place = List.of(asked.getOrDefault("place", "").split(":", -1));
    boolean scattered = place.contains("scatter");
    long count = chunks.stream().mapToLong(Chunk::count).sum();
    if (count < queue.minNodes().orElse(0)) {
      int least = queue.minNodes().orElse(0);
      return ofSelect("asks for " + count + " chunks; the least is " + least, "ask for " + least);
    }
    long present = nodes.isEmpty() ? ANY : total(node -> 1, false);
    long allowed = Math.min(present, orAny(queue.maxNodes()));
    if (scattered && count > allowed) {
      return ofSelect("asks for " + count + " nodes; the most is " + allowed, "ask for " + allowed);
    } else if (nodes.isEmpty()) {
      return Optional.empty();
    }
    boolean packed = place.contains("pack");
    for (Chunk chunk : chunks) {
      long most = total(node -> Math.min(scattered ? 1 : ANY, room(chunk, node)), packed);
      if (chunk.count() > most) {
        return ofSelect(
            "asks for " + chunk.count() + " chunks; there is room for " + most + " of this size",
            "ask for " + most + ", or for smaller chunks");
      }
    }
    for (Resource resource : resources) {
      long most = total(resource::most, packed);
      if (most < ANY && chunks.stream().mapToDouble(c -> c.count() * c.of(resource)).sum() > most) {
        return ofSelect(
            "asks for more %s in all than the %s%s that it can get"
                .formatted(resource.name(), most, resource.unit()),
            "ask for fewer or smaller chunks");
      }
    }
    return Optional.empty();
  }

  /** How many such chunks one node holds. */
  private long room(Chunk chunk, NodeGroup node) {
    return resources.stream()
        .filter(resource -> chunk.of(resource) > 0 && resource.most(node) < ANY)
        .mapToLong(resource -> (long) (resource.most(node) / chunk.of(resource)))
        .min()
        .orElse(ANY);
  }

  private long total(ToLongFunction<NodeGroup> each, boolean onOneNode) {
    if (onOneNode) {
      return nodes.stream().mapToLong(each).max().orElse(ANY);
    }
    double sum =
        nodes.stream()
            .mapToDouble(node -> 1.0 * each.applyAsLong(node) * orAny(node.count()))
            .sum();
    return Math.min(ANY, (long) sum);
  }

  private static Optional<UnmetRequirement> ofSelect(String message, String remedy) {
    return Optional.of(new UnmetRequirement(FIELD + "select", message, remedy));
  }

  private static long orAny(OptionalInt known) {
    return known.isPresent() ? known.getAsInt() : ANY;
  }

  private static long orAny(Optional<Memory> known) {
    return known.map(Memory::toMebibytes).orElse(ANY);
  }
}
