package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.internal.option.OptionList;
import java.util.Optional;
import java.util.OptionalInt;

/** Checks that a step's resources fit the job's. Slurm finds out only when it starts the step. */
final class StepFit {
  private StepFit() {}

  static void check(StepContext step, Resources part, Resources whole, OptionList jobOptions) {
    // Native options may allocate more than the typed resources show.
    if (jobOptions.all().stream()
        .anyMatch(
            option ->
                option.field().contains("slurm.options.")
                    && option
                        .name()
                        .matches(
                            "nodes|nodelist|ntasks.*|cpus.*|gpus.*|gres|exclusive|overcommit"))) {
      return;
    }
    OptionalInt nodes = whole.maxNodes().isPresent() ? whole.maxNodes() : ResourceMath.nodes(whole);
    exceeds(
        step, "resources.nodes", "nodes", part.nodes().orElse(0), nodes.orElse(Integer.MAX_VALUE));
    if (!whole.exclusive()) {
      int perTask = whole.cpusPerTask().orElse(1);
      exceeds(
          step,
          "resources",
          "CPUs",
          (long) part.tasks().orElse(0) * part.cpusPerTask().orElse(perTask),
          (long) ResourceMath.tasks(whole).orElse(Integer.MAX_VALUE) * perTask);
      exceeds(
          step,
          "gpus",
          "GPUs",
          ResourceMath.gpus(part, GpuRequest.Scope.JOB).orElse(0),
          ResourceMath.gpus(whole, GpuRequest.Scope.JOB).orElse(Integer.MAX_VALUE));
    }
    if (part.memory().map(MemoryRequest::scope).equals(whole.memory().map(MemoryRequest::scope))) {
      exceeds(
          step,
          "resources.memory",
          "MiB",
          mebibytes(part).orElse(0L),
          mebibytes(whole).orElse(Long.MAX_VALUE));
    }
    if (step.step().parallel()) {
      boolean perNode =
          whole.memory().filter(memory -> memory.scope() == MemoryRequest.Scope.NODE).isPresent();
      takesAll(step, perNode && part.memory().isEmpty(), "resources.memory", "memory");
      boolean shared =
          whole.gpus().filter(gpus -> gpus.scope() != GpuRequest.Scope.TASK).isPresent();
      takesAll(step, shared && part.gpus().isEmpty(), "gpus", "GPUs");
    }
  }

  private static Optional<Long> mebibytes(Resources resources) {
    return resources.memory().flatMap(MemoryRequest::amount).map(Memory::toMebibytes);
  }

  private static void exceeds(StepContext step, String field, String unit, long asked, long held) {
    if (asked > held) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field(field),
              "the step asks for " + asked + " " + unit + ", and the job holds " + held,
              "ask for less in the step, or for more in the job");
    }
  }

  private static void takesAll(StepContext step, boolean takes, String field, String what) {
    if (takes) {
      step.report()
          .warning(
              CoreCode.MISSING_VALUE,
              step.field(field),
              "the step takes all the job's " + what + " on its nodes, so the steps beside it wait",
              "give the step its share");
    }
  }
}
