# shellcheck shell=bash disable=SC2154
# A node refuses a task while earlier ones hold the job's slots there, and for a moment after they have ended.
# qrsh hands its words to a shell. It would die of the signals that Grid Engine sends to the job's process group.

# Runs a program on one of the job's nodes, under Grid Engine's control.
# shellcheck disable=SC2317,SC2329
start_task() { # HOST PROGRAM...
  local said status tries=0
  PATH=$PATH:${SGE_BINARY_PATH:-$SGE_ROOT/bin/$ARC}
  while true; do
    said=$(setsid qrsh -inherit -nostdin "$1" "$(printf '%q ' "${@:2}")" 2>&1) && status=0 || status=$?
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
