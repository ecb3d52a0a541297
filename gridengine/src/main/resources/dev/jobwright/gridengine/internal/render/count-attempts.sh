# shellcheck shell=bash disable=SC2034
# RESTARTED says only whether a job has run before, so a file counts. It exists from a job's first restart to its end.

attempt_record=$SGE_O_WORKDIR/.jobwright-attempts-$JOB_ID.${SGE_TASK_ID/undefined/0} attempts=0 retried=0
if [[ ${RESTARTED:-0} != 0 ]]; then
  attempts=1
  [[ ! -s $attempt_record ]] || read -r attempts retried <"$attempt_record"
  echo "$((attempts + 1)) $retried" >|"$attempt_record"
fi
export JOBWRIGHT_ATTEMPT=$((attempts + 1))
