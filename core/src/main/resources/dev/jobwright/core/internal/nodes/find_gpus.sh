# shellcheck shell=bash
# Runs on a container's node, in a subshell. The line in capitals may learn of the GPUs in the scheduler's own way.

# Finds out whether the job has been told which GPUs are its own.
# shellcheck disable=SC2034
find_gpus() {
  GRANTED_GPUS
  if [[ ${CUDA_VISIBLE_DEVICES+set}${ROCR_VISIBLE_DEVICES+set} ]]; then
    JOBWRIGHT_GPUS_TOLD=1
  else
    echo "The scheduler has not said which GPUs on $HOSTNAME are the job's, so the container gets all." >&2
  fi
}
