# shellcheck shell=bash
# Usage: read_dag_status STATUS_FILE DIRECTORY...
# For each DAG's directory, prints the nodes' entries in DAGMan's status file, the nodes that are
# tasks, what gate.sh has noted, the names of the cancelled and the held nodes, and a NUL.
# A directory that is not known is given as an empty word.
# If DAGMan has given up on a node (status 7), the DAG's edges are printed too, to tell why.

read_dag_status() {
  set -e
  local status_file=$1 directory file
  shift
  for directory; do
    if [[ -n $directory && -e $directory/$status_file ]]; then
      sed -n -E '/^  (Node|NodeStatus|StatusDetails) = /p' "$directory/$status_file"
      if grep -q '^  NodeStatus = 7;' "$directory/$status_file"; then
        sed -n '/^PARENT /,$p' "$directory"/*.dag
      fi
    fi
    if [[ -n $directory && -d $directory ]]; then
      # Unlike the status file, the DAG names the tasks before DAGMan has started.
      grep -hos '^JOB [^ ]*~[0-9][0-9]* ' "$directory"/*.dag || :
      (cd "$directory"/*.dag.outcomes && grep -r '' .) 2>/dev/null || :
    fi
    if [[ -n $directory && -e $directory/nodes.cancelled ]]; then
      cat "$directory/nodes.cancelled"
    fi
    for file in ${directory:+"$directory"/*.sub.held}; do
      [[ ! -e $file ]] || echo "held ${file##*/}"
    done
    printf '\0'
  done
}
