# shellcheck shell=bash disable=SC2034
# Grid Engine's part of recorder.sh. It follows list_nodes.sh.

jw_identify() {
  jw_number=$JOB_ID jw_task=${SGE_TASK_ID-}
}
# Status 99 would queue the job again, and 100 would keep it in an error state.
jw_leave() { exit $(($1 == 99 || $1 == 100 ? 1 : $1)); }
jw_stop_cause() { :; }
job_notes() { list_nodes; }
