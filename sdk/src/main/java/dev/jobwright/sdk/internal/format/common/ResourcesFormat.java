package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys {@code resources} and {@code gpus}, of a job, a step or a component. */
public final class ResourcesFormat {
  public static final Codec<Memory> SIZE = Codecs.parsed(Memory::parse);
  public static final Codec<TimeLimit> TIME = Codecs.parsed(TimeLimit::parse);

  private static final Pattern NODE_RANGE =
      Pattern.compile("\\s*(\\d{1,9})(?:\\s*-\\s*(\\d{1,9}))?\\s*");

  private static final Codec<GpuRequest> GPUS =
      Mapping.from(GpuRequest.perNode(1))
          .key(
              "count",
              "Request this many GPUs. The default is 1.",
              Codecs.INTEGER,
              gpus -> Optional.of(gpus.count()),
              GpuRequest::withCount)
          .defaulted(
              "per",
              "Count the GPUs per node, per task or for the whole job. The default is `node`.",
              Codecs.choice(GpuRequest.Scope.class),
              GpuRequest::scope,
              GpuRequest::withScope)
          .key(
              "vendor",
              "Request GPUs from this vendor.",
              Codecs.choice(GpuRequest.Vendor.class),
              GpuRequest::vendor,
              GpuRequest::withVendor)
          .key(
              "model",
              "Request this model, such as `v100`.",
              Codecs.TEXT,
              GpuRequest::model,
              GpuRequest::withModel)
          .key(
              "minMemory",
              "Request GPUs with at least this much memory each, such as `30G`.",
              SIZE,
              GpuRequest::minMemory,
              GpuRequest::withMinMemory)
          .key(
              "minCapability",
              "Request GPUs with at least this CUDA compute capability, such as `7.5`.",
              Codecs.DECIMAL,
              gpus -> gpus.minCapability().stream().boxed().findFirst(),
              GpuRequest::withMinCapability)
          .shorthand("count");

  private static final Codec<String> NODES =
      Codec.of(Codecs.LITERAL::read, Node.Scalar::bare, Codecs.INTEGER.schema());

  private static final Codec<Resources> RESOURCES = withoutGpus();

  private ResourcesFormat() {}

  /** Resources outside a job, where {@code gpus} is one of their own keys. */
  public static Codec<Resources> withGpus() {
    return withoutGpus()
        .key(
            "gpus",
            "Request GPUs. A number alone is the count per node.",
            GPUS,
            Resources::gpus,
            Resources.Builder::gpus);
  }

  private static Mapping<Resources, Resources.Builder> withoutGpus() {
    return Mapping.of(Resources::builder, Resources.Builder::build)
        .key(
            "nodes",
            "Request this many nodes, or a range such as `2-4`.",
            NODES,
            ResourcesFormat::nodes,
            ResourcesFormat::withNodes)
        .count(
            "tasks",
            "Request this many tasks (MPI ranks) in total.",
            Resources::tasks,
            Resources.Builder::tasks)
        .count(
            "tasksPerNode",
            "Request this many tasks on each node.",
            Resources::tasksPerNode,
            Resources.Builder::tasksPerNode)
        .count(
            "cpusPerTask",
            "Request this many CPUs for each task.",
            Resources::cpusPerTask,
            Resources.Builder::cpusPerTask)
        .key(
            "memory",
            "Request this much memory on each node, such as `16G`, or `all`. Give only one"
                + " of the three memory keys.",
            Codecs.TEXT,
            resources ->
                memory(resources, MemoryRequest.Scope.NODE)
                    .map(memory -> memory.amount().map(Memory::toString).orElse("all")),
            (builder, text) ->
                builder.memory(
                    text.strip().equalsIgnoreCase("all")
                        ? MemoryRequest.all()
                        : MemoryRequest.perNode(Memory.parse(text))))
        .key(
            "memoryPerCpu",
            "Request this much memory for each CPU.",
            SIZE,
            resources -> memory(resources, MemoryRequest.Scope.CPU).flatMap(MemoryRequest::amount),
            (builder, size) -> builder.memory(MemoryRequest.perCpu(size)))
        .key(
            "memoryPerGpu",
            "Request this much memory for each GPU.",
            SIZE,
            resources -> memory(resources, MemoryRequest.Scope.GPU).flatMap(MemoryRequest::amount),
            (builder, size) -> builder.memory(MemoryRequest.perGpu(size)))
        .atMostOneOf("memory", "memoryPerCpu", "memoryPerGpu")
        .key(
            "disk",
            "Request this much local disk space on each node, such as `10G`.",
            SIZE,
            Resources::disk,
            Resources.Builder::disk)
        .key(
            "time",
            "Set the time limit, such as `90m`, `1d12h`, `2:00:00` or `unlimited`.",
            TIME,
            Resources::timeLimit,
            Resources.Builder::timeLimit)
        .hint("did you mean time?", "walltime", "wallTime", "timeLimit", "runtime")
        .defaulted(
            "exclusive",
            "Keep other jobs off the nodes.",
            Codecs.FLAG,
            Resources::exclusive,
            Resources.Builder::exclusive);
  }

  /**
   * Adds both keys to the mapping of something that has resources.
   *
   * @param owner what the descriptions call it, such as "step"
   */
  public static <T, B> UnaryOperator<Mapping<T, B>> keys(
      String owner,
      Function<T, Resources> get,
      Function<B, T> build,
      BiFunction<B, Resources, B> set) {
    return mapping ->
        mapping
            .key(
                "resources",
                "Request nodes, tasks, CPUs, memory and time for the " + owner + ".",
                RESOURCES,
                value -> Optional.of(get.apply(value)).filter(ResourcesFormat::hasMoreThanGpus),
                set)
            .key(
                "gpus",
                "Request GPUs for the " + owner + ". A number alone is the count per node.",
                GPUS,
                value -> get.apply(value).gpus(),
                (target, gpus) ->
                    set.apply(
                        target, get.apply(build.apply(target)).toBuilder().gpus(gpus).build()));
  }

  private static boolean hasMoreThanGpus(Resources resources) {
    return !Codecs.entries(RESOURCES.write(resources)).isEmpty();
  }

  private static Optional<MemoryRequest> memory(Resources resources, MemoryRequest.Scope scope) {
    return resources.memory().filter(memory -> memory.scope() == scope);
  }

  private static Optional<String> nodes(Resources resources) {
    String most = resources.maxNodes().isPresent() ? "-" + resources.maxNodes().getAsInt() : "";
    return resources.nodes().stream().mapToObj(least -> least + most).findFirst();
  }

  private static Resources.Builder withNodes(Resources.Builder builder, String text) {
    Matcher range = NODE_RANGE.matcher(text);
    if (!range.matches()) {
      throw Require.invalid(
          "",
          Report.quote(text) + " is not a number of nodes",
          "write a whole number, or a range such as 2-4");
    }
    return builder.nodes(
        Integer.parseInt(range.group(1)),
        Integer.parseInt(Objects.requireNonNullElse(range.group(2), range.group(1))));
  }
}
