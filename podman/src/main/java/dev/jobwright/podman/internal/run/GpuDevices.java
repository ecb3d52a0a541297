package dev.jobwright.podman.internal.run;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.internal.container.ContainerGpus;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.Optional;

/**
 * The shell code that finds the devices of a task's GPUs on its node.
 *
 * @param call the line that adds them to the container's options; empty for a task with no GPUs
 * @param functions what that line calls
 */
record GpuDevices(String call, List<ShellFunction> functions) {
  /** Loaded at first use, since many jobs have no GPUs. */
  private static final class Code {
    static final ShellFunction AMD = ShellFunction.load(RunResources.FILES, "add_amd_gpus");
    static final ShellFunction NVIDIA = ShellFunction.load(RunResources.FILES, "add_nvidia_gpus");
    static final ShellFunction GPU_MODULE =
        ShellFunction.load(RunResources.FILES, "add_gpu_module");
    static final String KEEP_GROUPS = RunResources.FILES.shell("keep-groups.sh");
    static final String DETECT = RunResources.FILES.shell("detect-gpus.sh");
  }

  static GpuDevices of(StepContainer container, Dialect dialect) {
    if (container.gpus().request().isEmpty()) {
      return new GpuDevices("", List.of());
    }
    String jobId = container.gpus().variables().jobId();
    boolean byModule = dialect == Dialect.PODMAN_HPC;
    ShellFunction amd = amd(dialect).with("SCHEDULER_JOB_ID", jobId);
    ShellFunction nvidia = byModule ? Code.GPU_MODULE : Code.NVIDIA.with("SCHEDULER_JOB_ID", jobId);
    String addAmd = amd.call(List.of());
    String addNvidia = nvidia.call(byModule ? List.of() : List.of(container.gpus().numbers()));
    Optional<GpuRequest.Vendor> vendor = container.gpus().vendor();
    if (vendor.isPresent()) {
      return vendor.get() == GpuRequest.Vendor.AMD
          ? new GpuDevices(addAmd, List.of(amd))
          : new GpuDevices(addNvidia, List.of(nvidia));
    }
    return new GpuDevices(
        Code.DETECT.replace("ADD_AMD_GPUS", addAmd).replace("ADD_NVIDIA_GPUS", addNvidia),
        List.of(ContainerGpus.ARE_AMD, amd, nvidia));
  }

  private static ShellFunction amd(Dialect dialect) {
    return dialect.isPodman()
        ? Code.AMD.withLines("PODMAN_ONLY", Code.KEEP_GROUPS)
        : Code.AMD.withLines("PODMAN_ONLY", "").renamed("add_amd_gpus_to_docker");
  }
}
