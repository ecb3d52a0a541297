package dev.jobwright.core.internal.launch;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.Optional;

/** Warns that only a scheduler's own launcher hands out GPUs to steps and tasks. */
final class SharedGpus {
  private SharedGpus() {}

  static void check(StepContext step, Launch launch) {
    if (launch.launcher() == Launcher.NONE || launch.usesScheduler()) {
      return;
    }
    Resources job = step.job().resources();
    Optional<GpuRequest> own = step.step().resources().gpus();
    Optional<GpuRequest> asked = own.or(job::gpus);
    boolean onlyTaskOfNode = ResourceMath.isSingleTask(job) || job.tasksPerNode().orElse(2) == 1;
    boolean perTask = asked.filter(gpus -> gpus.scope() == GpuRequest.Scope.TASK).isPresent();
    if (!asked.equals(job.gpus()) || (perTask && !onlyTaskOfNode)) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              own.isPresent() ? step.field("gpus") : "gpus",
              "mpirun does not hand out GPUs, so each rank sees all that the job has on its node",
              Launches.ifSrun(step, "start the step with srun on Slurm; or ")
                  + "ask for the job's GPUs per node, and have each"
                  + " rank choose by ${task.localRank}");
    }
  }
}
