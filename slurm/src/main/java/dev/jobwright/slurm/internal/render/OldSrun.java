package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.internal.option.VersionChecks;

/** Warns where the {@code srun} that a site states accepts a step, and gives it something else. */
final class OldSrun {
  private OldSrun() {}

  static void checkGpusPerTask(StepContext step, Request.Component component) {
    if (VersionChecks.statesOlder(step.site(), "21.08")
        && step.tasks().orElse(2) > 1
        && step.step()
            .resources()
            .gpus()
            .or(component.resources()::gpus)
            .filter(gpus -> gpus.scope() == GpuRequest.Scope.TASK)
            .isPresent()) {
      step.report()
          .warning(
              SiteCode.OLD_VERSION,
              step.field("gpus"),
              "before 21.08, Slurm shows each task all of the step's GPUs on its node",
              "choose a GPU by SLURM_LOCALID in the program, or add --gpu-bind to launcherOptions");
    }
  }

  static void checkOverlap(StepContext step, Request.Component component) {
    if (VersionChecks.statesOlder(step.site(), "22.05")
        && (component.resources().gpus().isPresent()
            || component.options().find("gres").isPresent())) {
      step.report()
          .warning(
              SiteCode.OLD_VERSION,
              step.field("parallel"),
              "before 22.05, steps do not share GPUs or other generic resources, so they take"
                  + " turns",
              "give each step its share");
    }
  }
}
