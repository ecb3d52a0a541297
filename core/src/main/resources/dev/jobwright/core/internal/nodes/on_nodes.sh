# shellcheck shell=bash disable=SC2154
# When one node fails, the others often fail of it, and may be heard of first. So they get a moment, and the highest
# status counts. A warning signal reaches the whole process group, and then each node may take its time.

# Runs a command once on each node in $node_tasks, and ends the others if one fails. It ends this subshell.
on_nodes() { # COMMAND...
  set +e
  node_pids=() node_status=0 node_grace=15 node_warned=''
  export JOBWRIGHT_NODE_POSITION=0 JOBWRIGHT_NODE_TASKS
  while read -r -u 3 node_name JOBWRIGHT_NODE_TASKS; do
    if [[ $node_name == "$node_first" ]]; then
      "$@" <&0 3<&- &
    elif [[ -f /dev/stdin ]]; then
      on_node "$node_name" "$@" </dev/stdin 3<&- &
    else
      on_node "$node_name" "$@" </dev/null 3<&- &
    fi
    node_pids[JOBWRIGHT_NODE_POSITION++]=$!
  done 3<<<"$node_tasks"
  trap 'kill "${node_pids[@]}" 2>/dev/null' HUP TERM
  [[ -z $node_signal ]] || trap node_warned=1 "$node_signal"
  while ((${#node_pids[@]})); do
    { sleep 0.2; } 2>/dev/null
    for node_name in "${!node_pids[@]}"; do
      kill -0 "${node_pids[node_name]}" 2>/dev/null && continue
      wait "${node_pids[node_name]}"
      node_ended=$?
      unset 'node_pids[node_name]'
      if ((node_ended == node_saved)); then
        ((node_status)) || node_status=$node_ended
      elif ((node_ended && node_grace >= 0 && (node_ended > node_status || node_status == node_saved))); then
        node_status=$node_ended
      fi
    done
    if [[ -z $node_warned ]] && ((node_status && node_status != node_saved && node_grace-- == 0)); then
      kill "${node_pids[@]}" 2>/dev/null
    fi
  done
  exit "$node_status"
}

# Tells on_nodes and find_peers of the step.
prepare_agents() { # PORT WARNING-SIGNAL STATUS-TO-CONTINUE
  JOBWRIGHT_STEP_NODES=$(awk '{ printf "%s ", $1 }' <<<"$node_tasks")
  export JOBWRIGHT_STEP_NODES JOBWRIGHT_STEP_PORT=$1
  node_signal=$2 node_saved=$3
}
