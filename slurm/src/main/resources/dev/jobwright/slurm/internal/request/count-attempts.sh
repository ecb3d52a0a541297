# shellcheck shell=bash disable=SC2034
# Slurm counts only requeues. Retries within one allocation are added from a file, which exists only
# between a job's first retry and its end.

attempt_record=${SLURM_SUBMIT_DIR:-.}/.jobwright-retries-$SLURM_JOB_ID retried=0
[[ ${SLURM_RESTART_COUNT:-0} == 0 || ! -s $attempt_record ]] || read -r retried <"$attempt_record"
