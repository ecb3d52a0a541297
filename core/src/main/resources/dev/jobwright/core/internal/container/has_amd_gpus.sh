# shellcheck shell=bash
# For a job that names no GPU vendor: each node detects its own. HTCondor calls AMD's GPUs OCL0 and so on.

# Whether the task's GPUs are AMD's. A scheduler may set the variables of both vendors.
has_amd_gpus() {
  [[ -e /dev/kfd && (${ROCR_VISIBLE_DEVICES-} || ${CUDA_VISIBLE_DEVICES:-OCL} == OCL*) ]]
}
