# shellcheck shell=bash
# CDI numbers all GPUs of the node, while CUDA numbers only those that the job's cgroup lets it see.
# Inside a job, a task that is assigned no GPU gets none.

# Adds this task's NVIDIA GPUs. $1 has their numbers on the node, if the scheduler tells them.
add_nvidia_gpus() {
  local id ids=() visible=${CUDA_VISIBLE_DEVICES-}
  [[ ${CUDA_VISIBLE_DEVICES+set} || ${SCHEDULER_JOB_ID-} ]] || visible=all
  [[ $visible != [0-9]* ]] || visible=${1:-$visible}
  IFS=', ' read -ra ids <<<"$visible"
  for id in "${ids[@]}"; do
    [[ $id != GPU-???????? ]] || id=$(nvidia-smi -L | grep -o "${id}[^)]*")
    container_options+=("--device=nvidia.com/gpu=$id")
  done
}
