package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.UnmetRequirement;
import java.util.Optional;

/**
 * Requests for GPUs that {@code sbatch} refuses on any cluster, unless its command line adds what
 * is missing. They are checked only with a site, where the job is assumed to be complete.
 */
final class GpuRules {
  private GpuRules() {}

  static void check(ComponentRequest request, Report report) {
    if (!request.hasNative("nodes|nodelist|ntasks.*|gpus.*|tres-per-task")) {
      brokenRule(request).ifPresent(unmet -> unmet.report(request.prefix(), report));
    }
  }

  /**
   * With {@code --gpus}, Slurm refuses a number of tasks per node that the job's total could never
   * reach. The highest reachable number means the same and is accepted, so that is used.
   */
  static ComponentRequest withReachableTasksPerNode(ComponentRequest request) {
    Resources asked = request.resources();
    int reachable = asked.tasks().orElse(Integer.MAX_VALUE) - asked.nodes().orElse(1) + 1;
    return asked.gpus().filter(gpus -> gpus.scope() == GpuRequest.Scope.JOB).isPresent()
            && reachable > 0
            && asked.tasksPerNode().orElse(0) > reachable
        ? request.withResources(asked.toBuilder().tasksPerNode(reachable).build())
        : request;
  }

  private static Optional<UnmetRequirement> brokenRule(ComponentRequest request) {
    Resources asked = request.resources();
    if (asked.gpus().isEmpty()) {
      return asked
          .memory()
          .filter(memory -> memory.scope() == MemoryRequest.Scope.GPU && !request.asksForGpus())
          .map(
              memory ->
                  new UnmetRequirement(
                      "resources.memoryPerGpu",
                      "Slurm refuses memory per GPU from a job without GPUs",
                      "add gpus, or ask for memory per node"));
    }
    GpuRequest gpus = asked.gpus().get();
    // An explicit number of nodes is checked elsewhere, with or without a site.
    int nodes = asked.nodes().isPresent() ? 1 : ResourceMath.nodes(asked).orElse(1);
    if (gpus.scope() == GpuRequest.Scope.JOB && gpus.count() < nodes) {
      return Optional.of(
          new UnmetRequirement(
              "gpus",
              "the tasks need " + nodes + " nodes, and Slurm wants a GPU on each",
              "ask for " + nodes + " GPUs, or for fewer nodes"));
    }
    return Optional.empty();
  }
}
