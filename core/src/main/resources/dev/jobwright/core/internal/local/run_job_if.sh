# shellcheck shell=bash disable=SC2034,SC2154
# run_job.sh for a workflow whose jobs wait for single tasks, for failures or for any end. A job's
# folder in "ends" gets "all.ok" if it succeeds. local-job.ftl does the same for a paired task.

# Runs the script on standard input: run_job NUMBER NAME PAIRED_INDICES CONDITION...
# A condition is success:NUMBER/all or failure:NUMBER/all; without "all", it is about the task's index.
run_job() {
  local tasks=$ends/$1 index runs='' skips=''
  mkdir "$tasks" || exit
  for index in ${3:-all}; do
    if may_run "$index" "${@:4}"; then runs=1; else skips=1 && : >"$tasks/$index.skipped"; fi
  done
  if [[ ! $runs ]]; then
    echo "$2 is skipped, because a job before it did not end as it asks." >&2
  elif cat >"$script" && JOBWRIGHT_TASKS=$tasks "$script" </dev/null; then
    [[ $skips ]] || : >"$tasks/all.ok"
  else
    workflow_status=$?
    echo "$2 failed with status $workflow_status." >&2
  fi
}

may_run() { # INDEX CONDITION...
  local condition outcome
  for condition in "${@:2}"; do
    [[ $condition != */ ]] || condition+=$1
    outcome=failure
    [[ ! -e $ends/${condition#*:}.ok ]] || outcome=success
    [[ $condition == "$outcome":* ]] || return
  done
}
