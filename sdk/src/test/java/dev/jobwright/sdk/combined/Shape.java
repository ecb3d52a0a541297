package dev.jobwright.sdk.combined;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.sdk.combined.Feature.Cpus;
import dev.jobwright.sdk.combined.Feature.Gpus;
import dev.jobwright.sdk.combined.Feature.Launch;
import dev.jobwright.sdk.combined.Feature.Library;
import dev.jobwright.sdk.combined.Feature.Nodes;
import dev.jobwright.sdk.combined.Feature.Scope;
import dev.jobwright.sdk.combined.Feature.Steps;
import dev.jobwright.sdk.combined.Feature.Vendor;
import java.time.Duration;
import java.util.Optional;

/** The resources of a combination's job and steps. No node is asked for more than two GPUs. */
record Shape(Combination features) {
  Resources ofJob() {
    Resources.Builder job = Resources.builder().timeLimit(Duration.ofMinutes(4));
    if (features.has(Nodes.TWO)) {
      job.nodes(2).tasksPerNode(Math.max(1, tasksOfJob() / 2));
    } else if (tasksOfJob() > 1 || features.has(Gpus.PER_TASK)) {
      job.tasks(tasksOfJob());
    }
    if (!features.has(Nodes.TWO, Scope.RANK)) {
      job.nodes(1);
    }
    if (features.has(Cpus.TWO_PER_TASK)) {
      job.cpusPerTask(2);
    }
    gpusOfJob().map(this::withVendor).ifPresent(job::gpus);
    return job.build();
  }

  Resources ofStep() {
    Resources.Builder step = Resources.builder();
    // Without MPI or resources, "auto" would start the step once.
    if (hasShares()
        || (features.has(Launch.AUTO) && features.has(Library.NONE) && tasksOfJob() > 1)) {
      step.tasks(tasksOfStep());
    }
    if (features.has(Gpus.PER_TASK_OF_THE_STEP)) {
      step.gpus(GpuRequest.perTask(1));
    } else if (hasShares() && features.has(Gpus.PER_JOB)) {
      step.gpus(GpuRequest.perJob(1));
    }
    return step.build();
  }

  private int tasksOfJob() {
    return hasShares() ? 2 * tasksOfStep() : tasksOfStep();
  }

  private int tasksOfStep() {
    if (hasShares()) {
      return features.has(Gpus.NONE) && !features.has(Library.NONE) ? 2 : 1;
    }
    boolean plain =
        features.has(Launch.AUTO) && features.has(Library.NONE) && !features.has(Cluster.SLURM);
    return features.has(Launch.NONE) || plain ? 1 : 2;
  }

  private boolean hasShares() {
    return features.has(Steps.PARALLEL_WITH_SHARES);
  }

  private Optional<GpuRequest> gpusOfJob() {
    return switch (features.get(Gpus.class)) {
      case NONE -> Optional.empty();
      case PER_JOB, PER_TASK_OF_THE_STEP -> Optional.of(GpuRequest.perJob(2));
      case PER_NODE -> Optional.of(GpuRequest.perNode(1));
      case PER_TASK -> Optional.of(GpuRequest.perTask(1));
    };
  }

  private GpuRequest withVendor(GpuRequest gpus) {
    return switch (features.get(Vendor.class)) {
      case ANY -> gpus;
      case AMD -> gpus.withModel(features.get(Cluster.class).amdModel);
      case NVIDIA -> gpus.withModel("v100");
    };
  }
}
