package dev.jobwright.podman.internal.run;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContainer;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.Optional;

/** The shell functions that find the devices of a task's GPUs on its node. */
final class GpuDevices {
  /**
   * ROCm counts the GPUs that it can open, in the order of the driver's topology. Their render
   * nodes have gaps, and the nodes between them may belong to unused partitions or to other makers.
   * HTCondor calls the first GPU OCL0.
   */
  private static final String AMD =
      """
      local topology=/sys/class/kfd/kfd/topology/nodes node device devices=() usable=() id ids
      local -A by_id=()
      [[ -d $topology ]] || devices=(/dev/dri/renderD*)
      for ((node = 0; ; node++)); do
        [[ -d $topology/$node ]] || break
        device=/dev/dri/renderD$(sed -n 's/^drm_render_minor //p' "$topology/$node/properties" 2>/dev/null) || continue
        id=$(sed -n 's/^unique_id //p' "$topology/$node/properties")
        devices+=("$device") by_id[$(printf GPU-%016x "${id:-0}")]=$device
      done
      for device in "${devices[@]}"; do
        if true 2>/dev/null <"$device"; then by_id[${#usable[@]}]=$device usable+=("${#usable[@]}"); fi
      done
      [[ -z ${SLURM_JOB_ID-} ]] || usable=()
      IFS=', ' read -ra ids <<<"${ROCR_VISIBLE_DEVICES-${CUDA_VISIBLE_DEVICES-${usable[*]}}}"
      container_options+=(--device=/dev/kfd)
      for id in "${ids[@]}"; do
        container_options+=("--device=${by_id[${id#OCL}]:?AMD GPU $id is not among the devices that this user can open}")
      done
      """;

  /** Only crun keeps the groups through which a user may open the devices. */
  private static final String KEEP_GROUPS =
      """
      container_options+=(--group-add=keep-groups)
      if [[ $(stat -c %A /dev/kfd) != *rw- ]] && command -v crun >/dev/null; then container_options+=(--runtime=crun); fi
      """;

  /** CDI names count all GPUs of the node, and CUDA only those that a cgroup lets it see. */
  private static final ShellFunction NVIDIA =
      ShellFunction.of(
          "add_nvidia_gpus",
          "Adds this task's NVIDIA GPUs. $1 has their numbers on the node, if the scheduler tells"
              + " them.",
          """
          local id ids=() visible=${CUDA_VISIBLE_DEVICES-}
          [[ ${CUDA_VISIBLE_DEVICES+set} || ${SLURM_JOB_ID-} ]] || visible=all
          [[ $visible != [0-9]* ]] || visible=${1:-$visible}
          IFS=', ' read -ra ids <<<"$visible"
          for id in "${ids[@]}"; do
            [[ $id != GPU-???????? ]] || id=$(nvidia-smi -L | grep -o "${id}[^)]*")
            container_options+=("--device=nvidia.com/gpu=$id")
          done
          """);

  private GpuDevices() {}

  static Command addTo(Command command, StepContainer container, Dialect dialect) {
    ShellFunction amd =
        ShellFunction.of(
            dialect == Dialect.PODMAN ? "add_amd_gpus" : "add_amd_gpus_to_docker",
            "Adds this task's AMD GPUs, counted as ROCm does: among the devices that can be"
                + " opened.",
            AMD + (dialect == Dialect.PODMAN ? KEEP_GROUPS : ""));
    Word numbers = container.gpuNumbers();
    Optional<GpuRequest.Vendor> vendor = container.gpuVendor();
    if (vendor.isPresent()) {
      return vendor.get() == GpuRequest.Vendor.AMD
          ? command.plusCall(amd, List.of())
          : command.plusCall(NVIDIA, List.of(numbers));
    }
    return command
        .plusHelper(amd)
        .plusHelper(NVIDIA)
        .plusTaskSetup(
            List.of(
                "if "
                    + StepContainer.HAS_AMD_GPUS
                    + "; then "
                    + amd.name()
                    + "; else "
                    + NVIDIA.name()
                    + " "
                    + Shell.BASH.word(numbers)
                    + "; fi"));
  }
}
