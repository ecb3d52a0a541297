package dev.jobwright.sdk.combined;

import static java.util.stream.Collectors.groupingBy;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.sdk.combined.Cluster.Allocation;
import dev.jobwright.sdk.combined.Mismatch.Aspect;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares the GPUs that a step's tasks could use with those that the job asks for. */
record GpuOracle(Cluster cluster, Expected expected) {
  private static final String AMD = "renderD";
  private static final String NVIDIA = "nvidia";

  /** What is wrong, if anything. */
  Optional<Mismatch> judge(List<ProbeReport> tasks) {
    Optional<GpuRequest> asked =
        expected.step().resources().gpus().or(() -> expected.job().resources().gpus());
    if (asked.isEmpty() || tasks.isEmpty()) {
      return Optional.empty();
    }
    GpuRequest request = asked.get();
    String detail =
        "expected %d per %s, got %s"
            .formatted(request.count(), request.scope(), tasks.stream().map(this::usable).toList());
    List<Long> counts = groups(request.scope(), tasks).stream().map(this::together).toList();
    // A step with a part of the job's tasks may get a part of its GPUs.
    int least =
        expected.hasShare() && expected.step().resources().gpus().isEmpty() ? 1 : request.count();
    long nodesUsed = tasks.stream().map(this::node).distinct().count();
    int nodes = expected.job().resources().nodes().orElse(1);
    if (request.scope() == GpuRequest.Scope.JOB && nodesUsed < nodes && counts.get(0) < least) {
      // The others are on the nodes that the step left unused.
      return Optional.of(new Mismatch(counts.get(0) > 0 ? Aspect.NODES : Aspect.GPUS, detail));
    }
    if (counts.stream().anyMatch(count -> count < least)
        || !tasks.stream().allMatch(this::hasOnlyFitting)) {
      return Optional.of(new Mismatch(Aspect.GPUS, detail));
    }
    // HTCondor may give a job the larger slot that an earlier one has left.
    boolean exact =
        (cluster.allocation == Allocation.SLOT
                || counts.stream().allMatch(count -> count <= request.count()))
            && (request.scope() != GpuRequest.Scope.TASK || areApart(tasks));
    return exact || cluster.allocation == Allocation.NONE
        ? Optional.empty()
        : Optional.of(new Mismatch(Aspect.GPU_SHARES, detail));
  }

  /** Whether no two of these tasks can use the same GPU. */
  boolean areApart(List<ProbeReport> tasks) {
    return cluster.allocation == Allocation.NONE
        || together(tasks) == tasks.stream().mapToLong(task -> usable(task).size()).sum();
  }

  private boolean hasOnlyFitting(ProbeReport task) {
    return usable(task).stream().allMatch(gpu -> gpu.contains(vendor()) && !gpu.endsWith("?"));
  }

  /** The sets of tasks that each get the requested number. */
  private Collection<List<ProbeReport>> groups(GpuRequest.Scope scope, List<ProbeReport> tasks) {
    return switch (scope) {
      case TASK -> tasks.stream().map(List::of).toList();
      case NODE -> tasks.stream().collect(groupingBy(this::node)).values();
      case JOB -> List.of(tasks);
    };
  }

  private long together(List<ProbeReport> tasks) {
    return tasks.stream().flatMap(task -> usable(task).stream()).distinct().count();
  }

  /**
   * As ROCm and CUDA find them: the device files, of which a variable may pick some by position.
   */
  private List<String> usable(ProbeReport task) {
    // HTCondor names AMD's GPUs OCL0 and so on, whatever the variable.
    Optional<String> amd =
        task.variable("ROCR_VISIBLE_DEVICES")
            .or(() -> task.variable("GPU_DEVICE_ORDINAL"))
            .or(() -> task.variable("CUDA_VISIBLE_DEVICES").filter(ids -> ids.startsWith("OCL")));
    Optional<String> picked = amd.or(() -> task.variable("CUDA_VISIBLE_DEVICES"));
    String kind = picked.isEmpty() ? vendor() : amd.isPresent() ? AMD : NVIDIA;
    List<String> devices =
        task.all("device").stream().filter(name -> name.startsWith(kind)).toList();
    return picked
        .map(
            ids ->
                Stream.of(ids.split(",", -1))
                    .map(id -> device(id.strip().replace("OCL", ""), devices)))
        .orElse(devices.stream())
        .map(device -> node(task) + ":" + device)
        .toList();
  }

  /** The device that an id picks, or the id and a question mark if it picks none. */
  private static String device(String id, List<String> devices) {
    String byUuid =
        id.startsWith("GPU-aaaa") ? "nvidia0" : id.startsWith("GPU-bbbb") ? "nvidia1" : "";
    if (devices.contains(byUuid)) {
      return byUuid;
    }
    return id.matches("\\d") && Integer.parseInt(id) < devices.size()
        ? devices.get(Integer.parseInt(id))
        : id + "?";
  }

  private String node(ProbeReport task) {
    return cluster.allocation == Allocation.NODES ? task.node() : "";
  }

  /** How the device files of the job's model begin; empty if any will do. */
  private String vendor() {
    Optional<String> model = expected.job().resources().gpus().flatMap(GpuRequest::model);
    return model.map(name -> name.equals(cluster.amdModel) ? AMD : NVIDIA).orElse("");
  }
}
