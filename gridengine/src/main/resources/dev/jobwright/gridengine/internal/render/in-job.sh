# shellcheck shell=bash disable=SC2034
# Grid Engine's part of recorder.sh. It follows list_nodes.sh.

jw_identify() {
  jw_number=$JOB_ID jw_task=${SGE_TASK_ID-}
}
# Status 99 would queue the job again, and 100 would keep it in an error state.
jw_leave() { exit $(($1 == 99 || $1 == 100 ? 1 : $1)); }
# Only some nodes may ask the master.
jw_stop_cause() {
  PATH=$PATH:${SGE_BINARY_PATH:-$SGE_ROOT/bin/$ARC}
  timeout 3 qstat -s rs -u "$(id -un)" | awk -v job="$JOB_ID" -v task="$jw_task" '
    $1 == job && $5 ~ /d/ && (task !~ /^[0-9]/ || $NF == task) { print "deleted"; exit }'
}
job_notes() { list_nodes; }
