# shellcheck shell=bash
# Runs before qsub. Status 126 tells a client not to try again.

# PBS and Torque have commands of the same names. Asking for the version reaches no server.
case $(qstat --version 2>&1 </dev/null) in
  pbs_version*)
    echo 'this host runs PBS: choose the scheduler pbs instead of gridengine' >&2
    exit 126
    ;;
  [Vv]ersion:*)
    echo 'this host runs Torque, which is not supported' >&2
    exit 126
    ;;
esac
# Within a job, that job's variables would pass into these.
if [[ -n ${SGE_JOB_SPOOL_DIR-} ]]; then
  unset "${!SGE_O_@}" "${!SGE_TASK_@}" "${!SGE_STD@}" "${!PMI_@}" "${!PMIX_@}" SGE_JOB_SPOOL_DIR JOB_ID JOB_NAME \
    JOB_SCRIPT PE PE_HOSTFILE NSLOTS NHOSTS NQUEUES RESTARTED TMP TMPDIR CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES
fi
unset JOBWRIGHT_ARRAY_ID JOBWRIGHT_ATTEMPT JOBWRIGHT_RECORD
