package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.Optional;
import java.util.stream.Stream;

/** Reports options that Slurm refuses or drops only in combination, whether typed or native. */
final class OptionConflicts {
  private OptionConflicts() {}

  static void check(Resources resources, OptionList options) {
    Optional<RenderedOption> hint = options.find("hint");
    if (hint.isPresent()
        && (options.find("ntasks-per-core").isPresent()
            || options.find("threads-per-core").isPresent())) {
      options
          .report()
          .warning(
              CoreCode.IGNORED,
              hint.get().field(),
              "Slurm drops a hint beside a count of tasks or threads per core",
              "keep one of the two");
    }
    Optional<RenderedOption> perTask = options.find("gpus-per-task");
    if (perTask.isPresent() && !fixesTasks(options)) {
      options
          .report()
          .error(
              CoreCode.MISSING_VALUE,
              perTask.get().field(),
              "Slurm counts GPUs per task only if the number of tasks is fixed",
              "set tasks, or nodes and tasksPerNode");
    }
    if (resources
        .gpus()
        .filter(
            gpus ->
                gpus.scope() == GpuRequest.Scope.JOB && gpus.count() < resources.nodes().orElse(1))
        .isPresent()) {
      options
          .report()
          .error(
              CoreCode.CONFLICT,
              options.field("gpus"),
              "Slurm gives every node of a job at least one of its GPUs",
              "ask for more GPUs or fewer nodes, or use slurm.components");
    }
    Optional<RenderedOption> perGpu = options.find("mem-per-gpu");
    if (perGpu.isPresent() && options.all().stream().noneMatch(OptionConflicts::asksForGpus)) {
      options
          .report()
          .warning(
              CoreCode.MISSING_VALUE,
              perGpu.get().field(),
              "memory is counted per GPU, and Slurm refuses that unless GPUs are asked for",
              "add gpus, or ask for memory per node");
    }
  }

  private static boolean fixesTasks(OptionList options) {
    String nodes = options.value("nodes").orElse("");
    return Stream.of("ntasks", "gpus", "gpus-per-node")
            .anyMatch(name -> options.find(name).isPresent())
        || (options.find("ntasks-per-node").isPresent()
            && !nodes.isEmpty()
            && !nodes.contains("-"));
  }

  private static boolean asksForGpus(RenderedOption option) {
    return option.name().startsWith("gpus")
        || (option.name().contains("res") && String.valueOf(option.value()).contains("gpu"));
  }
}
