package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.internal.request.Request;
import java.util.Optional;
import java.util.OptionalInt;

/** Checks that a step's resources fit the job's. Slurm finds out only when it starts the step. */
final class StepFit {
  private StepFit() {}

  static void check(StepContext step, Resources part, Request.Component component) {
    checkExclusive(step, part, component);
    if (!isSizeKnown(component)) {
      return;
    }
    Resources whole = component.resources();
    OptionalInt nodes = whole.maxNodes().isPresent() ? whole.maxNodes() : ResourceMath.nodes(whole);
    exceeds(
        step, "resources.nodes", "nodes", part.nodes().orElse(0), nodes.orElse(Integer.MAX_VALUE));
    if (!whole.exclusive()) {
      int perTask = whole.cpusPerTask().orElse(1);
      exceeds(
          step,
          "resources",
          "CPUs",
          (long) part.tasks().orElse(0) * part.cpusPerTask().orElse(part.exclusive() ? 1 : perTask),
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
    } else {
      checkTotalMemory(step, part, whole);
    }
  }

  /** Native options may allocate more than the typed resources show. */
  static boolean isSizeKnown(Request.Component component) {
    return component.options().all().stream()
        .noneMatch(
            option ->
                option.field().contains("slurm.options.")
                    && option
                        .name()
                        .matches(
                            "nodes|nodelist|ntasks.*|cpus.*|gpus.*|gres|exclusive|overcommit"));
  }

  /** The memory on all nodes together, in MiB, where the resources tell. */
  static Optional<Long> totalMebibytes(Resources resources, int cpusPerTask) {
    if (resources.memory().isEmpty()) {
      return Optional.empty();
    }
    MemoryRequest.Scope scope = resources.memory().get().scope();
    OptionalInt units =
        switch (scope) {
          case NODE -> ResourceMath.nodes(resources);
          case CPU -> ResourceMath.tasks(resources);
          case GPU -> ResourceMath.gpus(resources, GpuRequest.Scope.JOB);
        };
    int each = scope == MemoryRequest.Scope.CPU ? resources.cpusPerTask().orElse(cpusPerTask) : 1;
    return mebibytes(resources)
        .filter(amount -> units.orElse(0) > 0)
        .map(amount -> amount * units.getAsInt() * each);
  }

  /** Only a warning, since Slurm may round the job's CPUs, and so its memory, up to whole cores. */
  private static void checkTotalMemory(StepContext step, Resources part, Resources whole) {
    int cpus = whole.cpusPerTask().orElse(1);
    long asked = totalMebibytes(part, cpus).orElse(0L);
    long held = totalMebibytes(whole, cpus).orElse(Long.MAX_VALUE);
    if (asked > held && !whole.exclusive()) {
      step.report()
          .warning(
              CoreCode.CONFLICT,
              step.field("resources.memory"),
              "the step asks for " + asked + " MiB in all, and the job for " + held,
              "ask for less in the step, or for more in the job");
    }
  }

  private static void checkExclusive(StepContext step, Resources part, Request.Component job) {
    if (part.exclusive() && !StepShape.takesWholeNodes(part)) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("resources.exclusive"),
              "srun gives a step with cpusPerTask only those CPUs, not whole nodes",
              "remove one of the two from the step");
    } else if (part.exclusive() && job.options().find("exclusive").isEmpty()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("resources.exclusive"),
              "the job does not ask for whole nodes, so the step gets only what the job holds on"
                  + " them",
              "make the job exclusive too; steps never share CPUs, so none needs it for that");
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
}
