# shellcheck shell=bash
# Without the first variable the hook does nothing, and without the second it leaves CUDA out.

# Has Enroot bring in NVIDIA's driver. Slurm's variables and cgroups keep a task to its own GPUs.
enable_nvidia_hook() {
  export NVIDIA_VISIBLE_DEVICES=${NVIDIA_VISIBLE_DEVICES:-all}
  export NVIDIA_DRIVER_CAPABILITIES=${NVIDIA_DRIVER_CAPABILITIES:-all}
}
