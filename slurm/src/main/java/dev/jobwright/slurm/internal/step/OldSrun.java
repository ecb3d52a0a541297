package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.VersionChecks;
import dev.jobwright.slurm.internal.request.Request;
import java.util.Optional;

/** Where the {@code srun} that a site states would accept a step and give it something else. */
final class OldSrun {
  private OldSrun() {}

  static void bindGpusPerTask(StepContext step, Request.Component component, OptionList options) {
    if (!VersionChecks.statesOlder(step.site(), "23.11")
        || step.step().binding().gpu().isPresent()) {
      return;
    }
    Optional<GpuRequest> ofJob = component.resources().gpus();
    Optional<GpuRequest> gpus =
        step.step()
            .resources()
            .gpus()
            .or(() -> ofJob)
            .filter(asked -> asked.scope() == GpuRequest.Scope.TASK);
    if (gpus.isEmpty()) {
      return;
    }
    if (!VersionChecks.statesOlder(step.site(), "21.08")) {
      // These versions take the model in --gpus-per-task for the count, and then bind no task.
      if (gpus.get().model().or(() -> ofJob.flatMap(GpuRequest::model)).isPresent()) {
        options.add("gpu-bind", "per_task:" + gpus.get().count(), "gpus");
      }
    } else if (step.tasks().orElse(2) > 1) {
      step.report()
          .warning(
              SiteCode.OLD_VERSION,
              step.field("gpus"),
              "before 21.08, Slurm shows each task all of the step's GPUs on its node",
              "have the program choose a GPU by ${task.localRank}, or add --gpu-bind to"
                  + " launcherOptions");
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
