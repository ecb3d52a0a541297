package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.UnmetRequirement;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.slurm.MemorySpelling;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts a request for memory to the option that a site requires. */
final class MemoryConversion {
  private MemoryConversion() {}

  static ComponentRequest apply(ComponentRequest request, Site site, Report report) {
    Optional<MemorySpelling> spelling = SlurmExtensions.site(site).memorySpelling();
    Resources asked = request.resources();
    if (spelling.isEmpty()
        || (spelling.get() == MemorySpelling.MEM_PER_GPU && asked.gpus().isEmpty())) {
      return request;
    }
    String wanted = Spelling.of(spelling.get().name());
    String rule = site.name() + " takes memory only as --" + wanted;
    MemoryRequest.Scope to = scope(spelling.get());
    String remedy = "set " + field(to);
    Stream.of(MemorySpelling.values())
        .filter(other -> other != spelling.get())
        .flatMap(
            other ->
                ComponentRequest.nativeOption(request.options(), Spelling.of(other.name()))
                    .stream())
        .forEach(
            option ->
                new UnmetRequirement(option.field(), rule, remedy)
                    .report(request.prefix(), report));
    if (asked.memory().isEmpty() || asked.memory().get().scope() == to) {
      return request;
    }
    MemoryRequest given = asked.memory().get();
    Optional<Memory> amount =
        request.hasNative("nodes|ntasks.*|cpus.*|exclusive|overcommit|mincpus")
            ? Optional.empty()
            : given.amount().flatMap(size -> convert(size, given.scope(), to, asked));
    if (amount.isEmpty()) {
      new UnmetRequirement(
              field(given.scope()),
              rule + ", and this request gives no fixed amount for that",
              remedy + " instead")
          .report(request.prefix(), report);
      return request;
    }
    MemoryRequest converted =
        switch (to) {
          case NODE -> MemoryRequest.perNode(amount.get());
          case CPU -> MemoryRequest.perCpu(amount.get());
          case GPU -> MemoryRequest.perGpu(amount.get());
        };
    return request.withResources(asked.toBuilder().memory(converted).build());
  }

  private static Optional<Memory> convert(
      Memory size, MemoryRequest.Scope from, MemoryRequest.Scope to, Resources asked) {
    long have = onNode(from, asked);
    long want = onNode(to, asked);
    // An exclusive job gets all of a node's CPUs and GPUs, however many it asked for.
    if (have == 0 || want == 0 || asked.exclusive()) {
      return Optional.empty();
    }
    double mebibytes = Math.ceil((double) size.toMebibytes() * (double) have / (double) want);
    return Optional.of(Memory.ofMebibytes((long) Math.min(mebibytes, 0x1p40)));
  }

  /** The job's CPUs or GPUs on each node, or 1 for the node itself; 0 if that is not fixed. */
  private static long onNode(MemoryRequest.Scope scope, Resources asked) {
    return switch (scope) {
      case NODE -> 1;
      case CPU -> (long) tasksOnEveryNode(asked) * asked.cpusPerTask().orElse(1);
      case GPU -> ResourceMath.gpus(asked, GpuRequest.Scope.NODE).orElse(0);
    };
  }

  private static int tasksOnEveryNode(Resources asked) {
    if (asked.tasks().isEmpty()) {
      return asked.tasksPerNode().orElse(1);
    }
    int tasks = asked.tasks().getAsInt();
    int nodes = ResourceMath.nodes(asked).orElse(0);
    int each = asked.tasksPerNode().orElse(1);
    return nodes == 1 ? tasks : (long) nodes * each == tasks ? each : 0;
  }

  private static MemoryRequest.Scope scope(MemorySpelling spelling) {
    return switch (spelling) {
      case MEM -> MemoryRequest.Scope.NODE;
      case MEM_PER_CPU -> MemoryRequest.Scope.CPU;
      case MEM_PER_GPU -> MemoryRequest.Scope.GPU;
    };
  }

  private static String field(MemoryRequest.Scope scope) {
    return switch (scope) {
      case NODE -> "resources.memory";
      case CPU -> "resources.memoryPerCpu";
      case GPU -> "resources.memoryPerGpu";
    };
  }
}
