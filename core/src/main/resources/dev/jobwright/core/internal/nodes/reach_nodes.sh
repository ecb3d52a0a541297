# shellcheck shell=bash disable=SC2154
# An MPI that was built for the scheduler would count its slots, not its tasks, and any other would use ssh. So each
# gets a list of its own, and a stand-in for ssh. It runs in a subshell.

# Lets an mpirun start the ranks in $node_tasks, through the scheduler.
reach_nodes() {
  for node_name in "${TMPDIR:-/tmp}" "$node_post"; do
    node_files=$(mktemp -d "$node_name/.jobwright-mpi.XXXXXXXX") || continue
    {
      echo "#!$BASH"
      declare -p node_{first,post,own,tasks,waits} ${node_keepers:+node_keepers}
      declare -f remote_shell {post,send}_command start_task ${node_keepers:+on_node run_task follow_file}
      echo 'remote_shell "$@"'
    } >"$node_files/remote-shell"
    chmod u+x "$node_files/remote-shell"
    [[ -x $node_files/remote-shell && $node_files != *[[:space:]:]* ]] && break
    rm -rf -- "$node_files"
  done
  [[ -d $node_files ]] || { echo "mpirun needs a TMPDIR that allows programs and has no blank." >&2; return 1; }
  trap 'rm -rf -- "$node_files"' EXIT
}

# The launcher may have shortened the host's name. The first node has no position, so none can be passed on from it.
# shellcheck disable=SC2016,SC2317,SC2329
remote_shell() { # [OPTION]... HOST CODE...
  while [[ $1 == -* ]]; do shift; done
  read -r node_name node_position < <(awk -v host="$1" '
    $1 == host || index($1, host ".") == 1 { print $1, NR - 1; exit }' <<<"$node_tasks")
  [[ ${node_name:=$1} != "$node_first" ]] || exec "$BASH" -c "${*:2}"
  export JOBWRIGHT_NODE_POSITION=$node_position
  # In a process group of its own, the daemon outlives a kill of the task's for long enough to end its ranks.
  set -- "$node_name" "$BASH" -c 'set -m; eval "$1" & set +m; trap "" USR1 USR2; wait $!' bash "${*:2}"
  if [[ ${node_keepers-} && -e $node_keepers/$node_name/guests ]]; then
    on_node "$@" </dev/null
  fi
  send_command "$@"
}
