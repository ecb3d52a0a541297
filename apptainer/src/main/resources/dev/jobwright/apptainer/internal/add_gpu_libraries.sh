# shellcheck shell=bash
# For a job that names no GPU vendor: each node detects its own.

# Has Apptainer bring in the libraries for this node's GPUs.
add_gpu_libraries() {
  if has_amd_gpus; then
    container_options+=(--rocm)
  else
    container_options+=(--nv)
  fi
}
