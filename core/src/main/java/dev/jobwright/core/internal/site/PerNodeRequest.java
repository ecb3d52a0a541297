package dev.jobwright.core.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** What a request needs of each node, and how much of it one node can take. */
final class PerNodeRequest {
  private final Resources asked;
  private final SiteQueue queue;
  private final Site site;
  private final Predicate<NodeGpus> usable;
  private final long tasks;
  private final long cpusPerTask;

  PerNodeRequest(Resources asked, SiteQueue queue, Site site, Predicate<NodeGpus> usable) {
    this.asked = asked;
    this.queue = queue;
    this.site = site;
    this.usable = usable;
    this.tasks = asked.tasksPerNode().orElse(onOneNode(asked) ? asked.tasks().orElse(1) : 1);
    this.cpusPerTask = asked.cpusPerTask().orElse(1);
  }

  /** The requirements, with the scarcest resource first. */
  List<NodeRequirement> requirements() {
    List<NodeRequirement> requirements = new ArrayList<>();
    asked.gpus().ifPresent(gpus -> requirements.add(gpuRequirement(gpus)));
    requirements.add(cpuRequirement());
    if (asked.exclusive() && queue.maxCpusPerNode().isPresent()) {
      requirements.add(wholeNodeRequirement(queue.maxCpusPerNode().getAsInt()));
    }
    asked
        .memory()
        .ifPresent(
            memory ->
                memory
                    .amount()
                    .ifPresent(
                        amount -> requirements.add(memoryRequirement(memory.scope(), amount))));
    asked
        .disk()
        .ifPresent(
            disk ->
                requirements.add(
                    size(
                        "resources.disk",
                        disk,
                        "of disk on a node",
                        group ->
                            group.diskless()
                                ? 0
                                : group
                                    .disk()
                                    .map(Memory::toMebibytes)
                                    .orElse(NodeRequirement.UNLIMITED))));
    return requirements;
  }

  /** The most tasks that one of these nodes can take. */
  long taskCapacity(NodeGroup group) {
    if (asked.tasksPerNode().isPresent()) {
      return tasks;
    }
    long capacity =
        Math.min(cpus(group), memory(group) / mebibytesPer(MemoryRequest.Scope.CPU)) / cpusPerTask;
    return asked
        .gpus()
        .filter(gpus -> gpus.scope() == GpuRequest.Scope.TASK)
        .map(gpus -> Math.min(capacity, gpuCapacity(group) / gpus.count()))
        .orElse(capacity);
  }

  /** The most GPUs that the job can have on one of these nodes. */
  long gpuCapacity(NodeGroup group) {
    return Math.min(gpus(group, usable), memory(group) / mebibytesPer(MemoryRequest.Scope.GPU));
  }

  private static boolean onOneNode(Resources asked) {
    return ResourceMath.nodes(asked).orElse(0) == 1;
  }

  private long gpusOnNode(GpuRequest gpus) {
    return switch (gpus.scope()) {
      case NODE -> gpus.count();
      case TASK -> gpus.count() * tasks;
      case JOB -> asked.nodes().isPresent() && onOneNode(asked) ? gpus.count() : 1;
    };
  }

  private NodeRequirement gpuRequirement(GpuRequest gpus) {
    long count = gpusOnNode(gpus);
    GpuFit match = new GpuFit(gpus, site);
    return NodeRequirement.atLeast(
        count,
        group -> gpus(group, usable),
        most -> most == 0 ? noSuchGpu(gpus, match) : tooFewGpus(gpus, match, count, most));
  }

  private UnmetRequirement tooFewGpus(GpuRequest gpus, GpuFit match, long count, long most) {
    Map<String, Long> larger = new LinkedHashMap<>();
    for (NodeGroup group : site.nodeGroups()) {
      for (NodeGpus other : group.gpus()) {
        if (other.model().isPresent() && other.count().orElse(0) >= count && !usable.test(other)) {
          larger.merge(
              match.shortName(other.model().get()), (long) other.count().getAsInt(), Math::max);
        }
      }
    }
    StringBuilder message =
        new StringBuilder(
            "asks for " + count + " " + match.describe() + " on a node; the most is " + most);
    larger.forEach((model, has) -> message.append("; " + model + " nodes have " + has));
    return new UnmetRequirement(
        "gpus",
        message.toString(),
        "ask for "
            + most
            + " on a node"
            + (gpus.scope() == GpuRequest.Scope.TASK ? ", counting all its tasks" : "")
            + (larger.isEmpty() ? "" : ", or for " + String.join(" or ", larger.keySet())));
  }

  private UnmetRequirement noSuchGpu(GpuRequest gpus, GpuFit match) {
    List<NodeGpus> all =
        site.nodeGroups().stream().flatMap(group -> group.gpus().stream()).toList();
    List<String> models =
        all.stream()
            .filter(usable.negate())
            .flatMap(other -> other.model().stream())
            .map(match::shortName)
            .distinct()
            .toList();
    String remedy =
        gpus.model()
            .flatMap(model -> Spelling.nearest(model, models))
            .map(near -> "did you mean " + near + "? ")
            .orElse("");
    if (all.stream().anyMatch(usable)) {
      remedy = "ask for what these nodes have";
    } else if (!models.isEmpty()) {
      remedy += site.name() + " has " + String.join(", ", models);
    } else {
      remedy = all.isEmpty() ? "leave the GPUs out" : "ask for GPUs by their number alone";
    }
    return new UnmetRequirement(
        "gpus", "asks for " + match.describe() + "; no node has any", remedy);
  }

  private NodeRequirement cpuRequirement() {
    return NodeRequirement.atLeast(
        tasks * cpusPerTask,
        this::cpus,
        most -> {
          boolean byTasks = most < tasks || cpusPerTask == 1;
          String tasksField = asked.tasksPerNode().isPresent() ? "tasksPerNode" : "tasks";
          return new UnmetRequirement(
              "resources." + (byTasks ? tasksField : "cpusPerTask"),
              "asks for " + tasks * cpusPerTask + " CPUs on a node; the most is " + most,
              most < tasks && most < cpusPerTask
                  ? "ask for fewer tasks on a node, and fewer CPUs for each"
                  : byTasks
                      ? "set " + tasksField + " to " + most / cpusPerTask
                      : "set cpusPerTask to " + most / tasks);
        });
  }

  private static NodeRequirement wholeNodeRequirement(int mostCpus) {
    return new NodeRequirement(
        group -> group.cpus().orElse(0) <= mostCpus,
        groups ->
            new UnmetRequirement(
                "resources.exclusive",
                "asks for whole nodes; jobs get at most " + mostCpus + " CPUs of one",
                "leave exclusive out"));
  }

  /** A job that has a node to itself gets memory per CPU or GPU for all those of the node. */
  private NodeRequirement memoryRequirement(MemoryRequest.Scope scope, Memory amount) {
    long cpus = tasks * cpusPerTask;
    long gpus = asked.gpus().map(this::gpusOnNode).orElse(1L);
    boolean whole = asked.exclusive();
    return switch (scope) {
      case NODE -> size("resources.memory", amount, "of memory on a node", this::memory);
      case CPU ->
          size(
              "resources.memoryPerCpu",
              amount,
              "for each CPU, with " + (whole ? "all" : cpus) + " on a node",
              group -> memory(group) / Math.max(cpus, whole ? group.cpus().orElse(1) : 1));
      case GPU ->
          size(
              "resources.memoryPerGpu",
              amount,
              "for each GPU, with " + (whole ? "all" : gpus) + " on a node",
              group -> memory(group) / Math.max(gpus, whole ? knownGpus(group) : 1));
    };
  }

  private static NodeRequirement size(
      String field, Memory amount, String of, ToLongFunction<NodeGroup> has) {
    return NodeRequirement.atLeast(
        amount.toMebibytes(),
        has,
        most ->
            new UnmetRequirement(
                field,
                "asks for "
                    + amount
                    + " "
                    + of
                    + (most == 0 ? "; there is none" : "; the most is " + Memory.ofMebibytes(most)),
                most == 0 ? "leave it out" : "ask for " + Memory.ofMebibytes(most)));
  }

  private long mebibytesPer(MemoryRequest.Scope scope) {
    return asked
        .memory()
        .filter(memory -> memory.scope() == scope)
        .flatMap(MemoryRequest::amount)
        .map(Memory::toMebibytes)
        .orElse(1L);
  }

  private long cpus(NodeGroup group) {
    return Math.min(NodeFit.orUnlimited(group.cpus()), NodeFit.orUnlimited(queue.maxCpusPerNode()));
  }

  private long memory(NodeGroup group) {
    return group.memory().map(Memory::toMebibytes).orElse(NodeRequirement.UNLIMITED);
  }

  private static long knownGpus(NodeGroup group) {
    return group.gpus().stream().mapToLong(gpus -> gpus.count().orElse(0)).sum();
  }

  private static long gpus(NodeGroup group, Predicate<NodeGpus> usable) {
    return group.gpus().stream()
        .filter(usable)
        .mapToLong(gpus -> NodeFit.orUnlimited(gpus.count()))
        .reduce(0, (a, b) -> Math.min(NodeRequirement.UNLIMITED, a + b));
  }
}
