# shellcheck shell=bash
# Runs before qsub, so that a job that is submitted from another job is independent of it.

# Within a job, that job's variables would pass into these.
if [[ -n ${PBS_JOBID-} ]]; then
  unset "${!PBS_O_@}" "${!PBS_ARRAY_@}" "${!PBS_JOB@}" "${!PMI_@}" "${!PMIX_@}" PBS_NODEFILE PBS_NODENUM PBS_TASKNUM \
    PBS_MOMPORT PBS_QUEUE PBS_ENVIRONMENT NCPUS OMP_NUM_THREADS TMPDIR CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES
fi
unset PBS_DPREFIX JOBWRIGHT_ARRAY_ID JOBWRIGHT_ATTEMPT JOBWRIGHT_CARRIED JOBWRIGHT_RECORD
