# shellcheck shell=bash
# For a job that names no GPU vendor: each node detects its own.

# Whether the task's GPUs are AMD's. A scheduler may set the variables of both vendors.
has_amd_gpus() {
  [[ -e /dev/kfd && (${ROCR_VISIBLE_DEVICES-} || -z ${CUDA_VISIBLE_DEVICES-}) ]]
}
