package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.request.ResourceOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An mpirun reaches other nodes with an srun of its own, which starts one daemon on each. */
final class MpirunDaemons {
  private MpirunDaemons() {}

  /** The lines after which that srun starts at once, and with all the GPUs of its nodes. */
  static List<String> preparation(StepContext step, Request.Component component) {
    Resources job = component.resources();
    List<String> lines = new ArrayList<>(0);
    if (ResourceMath.nodes(job).orElse(2) == 1) {
      return lines;
    }
    if (step.step().parallel()) {
      lines.add("export SLURM_OVERLAP=1");
    }
    Optional<GpuSpelling> spelling =
        job.gpus()
            .map(gpus -> component.gpuSpelling().orElse(ResourceOptions.natural(gpus.scope())));
    if (spelling.equals(Optional.of(GpuSpelling.GPUS)) && isOpenMpi(step)) {
      // Its srun leaves out the first node, and would ask the others for all the job's GPUs.
      ResourceMath.gpus(job, GpuRequest.Scope.JOB)
          .ifPresent(all -> lines.add("export SLURM_GPUS=$((" + all + " - SLURM_GPUS_ON_NODE))"));
    } else if (spelling.equals(Optional.of(GpuSpelling.GPUS_PER_TASK))) {
      // A daemon is one task, and would pass one task's GPUs on to all its ranks.
      ResourceMath.gpus(job, GpuRequest.Scope.NODE)
          .ifPresent(
              count -> {
                lines.add("unset SLURM_GPUS_PER_TASK SLURM_TRES_BIND SLURM_TRES_PER_TASK");
                lines.add("export SLURM_GPUS_PER_NODE=" + count);
              });
    }
    return lines;
  }

  private static boolean isOpenMpi(StepContext step) {
    return step.runningMpi()
        .filter(mpi -> mpi.implementation() == Mpi.Implementation.OPEN_MPI)
        .isPresent();
  }
}
