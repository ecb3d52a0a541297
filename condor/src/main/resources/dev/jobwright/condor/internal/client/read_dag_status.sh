# shellcheck shell=bash
# Usage: read_dag_status STATUS_FILE DIRECTORY...
# For each DAG's directory, prints the nodes' entries in DAGMan's status file, the names of the
# cancelled nodes, and a NUL. A directory that is not known is given as an empty word.

read_dag_status() {
  set -e
  local status_file=$1 directory
  shift
  for directory; do
    if [[ -n $directory && -e $directory/$status_file ]]; then
      sed -n -E '/^  (Node|NodeStatus|StatusDetails) = /p' "$directory/$status_file"
    fi
    if [[ -n $directory && -e $directory/nodes.cancelled ]]; then
      cat "$directory/nodes.cancelled"
    fi
    printf '\0'
  done
}
