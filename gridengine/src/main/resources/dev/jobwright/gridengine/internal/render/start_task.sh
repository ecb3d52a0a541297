# shellcheck shell=bash disable=SC2154
# A node refuses a task while earlier ones hold the job's slots there, and for a moment after they have ended.
# qrsh hands its words to a shell. It would die of the signals that Grid Engine sends to the job's process group.

# Runs a program on one of the job's nodes, under Grid Engine's control.
# shellcheck disable=SC2317,SC2329
start_task() { # HOST PROGRAM...
  local said status tries=0 name number=${SGE_TASK_ID-undefined} shown=(/usr/bin/env)
  PATH=$PATH:${SGE_BINARY_PATH:-$SGE_ROOT/bin/$ARC}
  # qrsh needs Grid Engine's number for an array's task, and the program its index.
  [[ ${JOBWRIGHT_TASK_NUMBER-} != "${JOB_ID-}".* ]] || number=${JOBWRIGHT_TASK_NUMBER#*.}
  for name in "${!SGE_TASK_@}"; do shown+=("$name=${!name}"); done
  while true; do
    said=$(SGE_TASK_ID=$number setsid qrsh -inherit -nostdin "$1" "$(printf '%q ' "${shown[@]}" "${@:2}")" 2>&1) &&
      status=0 || status=$?
    [[ $status != 0 && $said == *"didn't accept task"* ]] || break
    if ((++tries == 30)); then
      echo "$1 takes no task: other steps hold the job's slots there, or $PE has not control_slaves TRUE." >&2
      [[ ${node_waits-} ]] || break
    fi
    sleep 1
  done
  [[ -z $said ]] || echo "$said" >&2
  return "$status"
}
