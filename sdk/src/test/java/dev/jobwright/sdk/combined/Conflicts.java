package dev.jobwright.sdk.combined;

import dev.jobwright.sdk.combined.Cluster.Allocation;
import dev.jobwright.sdk.combined.Feature.ContainerKeys;
import dev.jobwright.sdk.combined.Feature.Engine;
import dev.jobwright.sdk.combined.Feature.Gpus;
import dev.jobwright.sdk.combined.Feature.Launch;
import dev.jobwright.sdk.combined.Feature.Library;
import dev.jobwright.sdk.combined.Feature.Nodes;
import dev.jobwright.sdk.combined.Feature.Scope;
import dev.jobwright.sdk.combined.Feature.Steps;
import dev.jobwright.sdk.combined.Feature.Streams;
import dev.jobwright.sdk.combined.Feature.Vendor;
import dev.jobwright.sdk.combined.Feature.Workdir;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The pairs of features that no working job has. Each gets a job of its own, so that its refusal
 * hides no other pair.
 */
final class Conflicts {
  private static final Set<Set<Feature>> PAIRS = Set.copyOf(pairs());

  private Conflicts() {}

  static boolean between(Feature one, Feature other) {
    return one != other && PAIRS.contains(Set.of(one, other));
  }

  private static List<Set<Feature>> pairs() {
    List<Set<Feature>> pairs = new ArrayList<>();
    for (Cluster cluster : Cluster.values()) {
      if (cluster != Cluster.SLURM) {
        pairs.add(Set.of(cluster, Launch.SRUN));
      }
      if (cluster.allocation != Allocation.NODES) {
        pairs.add(Set.of(cluster, Nodes.TWO));
      }
    }
    Stream.of(
            // The manual rules these out.
            each(Launch.SRUN, Scope.STEP, Scope.JOB),
            each(Nodes.TWO, Scope.STEP, Scope.JOB, Launch.NONE),
            each(
                Launch.NONE,
                Library.OPEN_MPI,
                Library.MPICH,
                Gpus.PER_TASK_OF_THE_STEP,
                Steps.PARALLEL_WITH_SHARES),
            each(Launch.MPIRUN, Library.NONE),
            each(Scope.JOB, ContainerKeys.ON_THE_STEP),
            // Logs are opened, and files moved, before such a directory is known.
            each(Workdir.AT_RUN_TIME, Streams.NAMED_LOGS, Cluster.CONDOR),
            // The test bed has one node of each vendor.
            each(Nodes.TWO, Vendor.AMD, Vendor.NVIDIA),
            // These describe something that the job does not have.
            each(
                Engine.NONE,
                Scope.STEP,
                Scope.JOB,
                ContainerKeys.MOUNT_AND_ENV,
                ContainerKeys.ON_THE_STEP),
            each(Gpus.NONE, Vendor.AMD, Vendor.NVIDIA))
        .forEach(pairs::addAll);
    return pairs;
  }

  private static List<Set<Feature>> each(Feature one, Feature... others) {
    return Stream.of(others).map(other -> Set.of(one, other)).toList();
  }
}
