package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.mpi.StepPlugin;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.request.Request;
import java.util.List;
import java.util.Optional;

/** Chooses how an MPI step is started under Slurm. */
final class MpiLaunch {
  private MpiLaunch() {}

  static Launch choose(StepContext step, Request request) {
    Launcher asked = step.step().launcher();
    if (asked == Launcher.NONE) {
      return Launches.direct(step);
    }
    if (asked == Launcher.MPIRUN
        || (asked == Launcher.AUTO && MpiSteps.hasTranslatingLauncher(step))) {
      return mpirun(step, request);
    }
    SlurmSite slurm = SlurmExtensions.site(request.site());
    Optional<String> plugin = StepPlugin.choose(step, slurm.mpiPlugins(), slurm.mpiDefault());
    return plugin.isPresent() || asked == Launcher.SRUN
        ? Srun.launch(step, request, plugin)
        : mpirun(step, request);
  }

  private static Launch mpirun(StepContext step, Request request) {
    if (request.components().size() > 1) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              MpiSteps.field(step),
              "mpirun has to start this step, and sees only the first component of the job",
              "use an MPI and a plugin with which srun can start it");
    }
    if (step.hasOwnResources()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("resources"),
              "mpirun starts this many ranks, but only srun holds a step to a part of the"
                  + " allocation",
              "if another step runs beside it, start both with srun");
    }
    List<String> preparation = MpirunDaemons.preparation(step, request.components().get(0));
    return Launches.mpirunInAllocation(step).and(mpirun -> mpirun.plusSetup(preparation));
  }
}
