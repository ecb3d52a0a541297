# shellcheck shell=bash
# Whether the task's GPUs are AMD's. A scheduler may set the variables of both vendors.

[[ -e /dev/kfd && (${ROCR_VISIBLE_DEVICES-} || -z ${CUDA_VISIBLE_DEVICES-}) ]]
