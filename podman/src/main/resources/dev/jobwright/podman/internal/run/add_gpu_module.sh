# shellcheck shell=bash
# The module mounts all of the node's devices, so CUDA has to be told which are the task's.

# Has podman-hpc bring in NVIDIA's driver and devices.
add_gpu_module() {
  container_options+=(--gpu --env=CUDA_VISIBLE_DEVICES)
}
