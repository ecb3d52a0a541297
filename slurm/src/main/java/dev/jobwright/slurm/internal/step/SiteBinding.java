package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Binding;
import dev.jobwright.core.CountRange;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.spi.SiteRules;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.slurm.internal.request.Request;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The value of {@code --cpu-bind}, with the CPUs that the site names for each task. */
final class SiteBinding {
  private SiteBinding() {}

  static Optional<String> cpuBind(StepContext step, Request request) {
    Optional<Binding.Cpu> asked = step.step().binding().cpu();
    return asked
        .filter(cpu -> cpu == Binding.Cpu.CORES && hasWholeAllocation(step, request))
        .flatMap(cores -> ofSite(step))
        .or(() -> asked.map(cpu -> Spelling.of(cpu.name())));
  }

  /** Fixed CPUs would be the same for steps that run side by side. */
  private static boolean hasWholeAllocation(StepContext step, Request request) {
    return request.components().size() == 1
        && !step.hasOwnResources()
        && !step.step().parallel()
        && !TorchrunLayer.isUsedBy(step);
  }

  private static Optional<String> ofSite(StepContext step) {
    Resources asked = step.job().resources();
    int width = asked.cpusPerTask().orElse(1);
    List<CountRange> tasks = SiteRules.taskCpus(step.job(), step.site(), tasksPerNode(asked));
    if (tasks.isEmpty()
        || tasks.stream().anyMatch(cpus -> cpus.max().orElseThrow() - cpus.min() < width - 1)) {
      return Optional.empty();
    }
    BigInteger mask = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
    return Optional.of(
        tasks.stream()
            .map(CountRange::min)
            .map(first -> width == 1 ? first.toString() : "0x" + mask.shiftLeft(first).toString(16))
            .collect(Collectors.joining(",", width == 1 ? "map_cpu:" : "mask_cpu:", "")));
  }

  /** It is 0 where Slurm may spread the tasks unevenly. */
  private static int tasksPerNode(Resources asked) {
    boolean oneNode = asked.nodes().orElse(0) == 1 && asked.maxNodes().isEmpty();
    return oneNode && asked.tasks().isPresent()
        ? asked.tasks().getAsInt()
        : asked.tasksPerNode().orElse(0);
  }
}
