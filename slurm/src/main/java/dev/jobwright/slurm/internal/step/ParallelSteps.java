package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.request.Request;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A step among those that should run at the same time. Slurm lets a step wait, in silence, for
 * whatever another one holds.
 */
final class ParallelSteps {
  /** With one of these options, the user decides how the steps share the allocation. */
  private static final String SHARING =
      "exact|exclusive|overlap|ntasks.*|nodes|nodelist|relative|cpus-per-.*|mem|mem-per-.*|gres|gpus.*";

  private final StepContext step;
  private final LauncherOptions given;

  /** The steps of the group that may be on this step's components, and this one. */
  private final List<StepContext> group;

  ParallelSteps(StepContext step, Request request, LauncherOptions given) {
    this.step = step;
    this.given = given;
    List<Request.Component> own = Srun.components(step, request);
    this.group =
        step.step().parallel()
            ? step.parallelGroup().stream()
                .filter(ParallelSteps::mayUseSrun)
                .filter(other -> Srun.components(other, request).stream().anyMatch(own::contains))
                .toList()
            : List.of();
  }

  /** Whether the step asks for no part of the allocation, and so has to share all of it. */
  boolean sharesAllocation() {
    return group.size() > 1 && !StepShape.isPart(step) && !given.has(SHARING);
  }

  /** Whether the step holds a part of the allocation while others run. */
  boolean dividesAllocation() {
    return step.step().parallel() && !sharesAllocation() && !given.has("overlap");
  }

  /** Warns where the step would keep others waiting, or wait itself. */
  void check(Resources part, Request.Component component, StepGres gres) {
    if (!dividesAllocation() || !StepShape.isPart(step)) {
      return;
    }
    Resources whole = component.resources();
    if (whole.memory().filter(ParallelSteps::isPerNode).isPresent() && part.memory().isEmpty()) {
      takesAll("resources.memory", "memory", "give the step its share");
    }
    if (gres.takesAllGpus()) {
      takesAll("gpus", "GPUs", "give the step its share");
    } else if (gres.gresTaken().isPresent()) {
      takesAll(
          "launcherOptions",
          gres.gresTaken().get(),
          "give the step its share with --gres=NAME:COUNT in launcherOptions, or --gres=none");
    }
    if (StepFit.isSizeKnown(component)) {
      checkSum(whole);
    }
  }

  /** The last of the steps that hold a part reports for them all. */
  private void checkSum(Resources whole) {
    List<StepContext> holders =
        group.stream()
            .filter(other -> StepShape.isPart(other) && !new LauncherOptions(other).has("overlap"))
            .toList();
    if (holders.size() < 2 || holders.get(holders.size() - 1).index() != step.index()) {
      return;
    }
    List<Resources> parts = holders.stream().map(other -> StepShape.of(other, whole)).toList();
    int cpus = whole.cpusPerTask().orElse(1);
    if (parts.stream().anyMatch(StepShape::takesWholeNodes)) {
      long shared = parts.stream().allMatch(StepShape::takesWholeNodes) ? 0 : 1;
      exceeds(
          "nodes",
          shared + sum(parts, part -> StepShape.takesWholeNodes(part) ? part.nodes().orElse(1) : 0),
          ResourceMath.nodes(whole).orElse(Integer.MAX_VALUE));
    } else if (!whole.exclusive()) {
      exceeds(
          "CPUs",
          sum(parts, part -> (long) part.tasks().orElse(0) * part.cpusPerTask().orElse(cpus)),
          (long) ResourceMath.tasks(whole).orElse(Integer.MAX_VALUE) * cpus);
    }
    if (!whole.exclusive()) {
      exceeds(
          "GPUs",
          sum(parts, part -> ResourceMath.gpus(part, GpuRequest.Scope.JOB).orElse(0)),
          ResourceMath.gpus(whole, GpuRequest.Scope.JOB).orElse(Integer.MAX_VALUE));
    }
    if (!whole.exclusive() || whole.memory().filter(ParallelSteps::isPerNode).isPresent()) {
      exceeds(
          "MiB",
          sum(parts, part -> StepFit.totalMebibytes(part, cpus).orElse(0L)),
          StepFit.totalMebibytes(whole, cpus).orElse(Long.MAX_VALUE));
    }
  }

  private void exceeds(String unit, long asked, long held) {
    if (asked > held) {
      step.report()
          .warning(
              CoreCode.CONFLICT,
              step.field("parallel"),
              "the parallel steps ask for "
                  + asked
                  + " "
                  + unit
                  + " together, and the job holds "
                  + held
                  + ", so some wait for others to end",
              "ask for less in the steps, or for more in the job");
    }
  }

  private void takesAll(String field, String what, String remedy) {
    step.report()
        .warning(
            CoreCode.MISSING_VALUE,
            step.field(field),
            "the step takes all the job's " + what + " on its nodes, so the steps beside it wait",
            remedy);
  }

  private static boolean isPerNode(MemoryRequest memory) {
    return memory.scope() == MemoryRequest.Scope.NODE;
  }

  private static long sum(List<Resources> parts, ToLongFunction<Resources> amount) {
    return parts.stream().mapToLong(amount).sum();
  }

  private static boolean mayUseSrun(StepContext other) {
    Step step = other.step();
    return step.launcher() != Launcher.AUTO
        || other.hasOwnResources()
        || other.runningMpi().isPresent()
        || step.extension(SlurmStep.class).isPresent()
        || InnerSrun.isCalledBy(step);
  }
}
