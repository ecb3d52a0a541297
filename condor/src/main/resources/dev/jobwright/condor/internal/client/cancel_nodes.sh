# shellcheck shell=bash
# Usage: cancel_nodes DIRECTORY TEXT NODE...
# Replaces each node's submit file with the text, and lists the node for read_dag_status. DAGMan may
# read the file at any moment, so the new one is moved into place.

cancel_nodes() {
  set -e
  local text=$2 node
  cd -- "$1" || exit
  shift 2
  for node; do
    [[ -e $node.sub ]] || continue
    [[ -e $node.sub.cancelled ]] || cp "$node.sub" "$node.sub.cancelled"
    echo "$node" >>nodes.cancelled
    printf %s "$text" >"$node.sub.$$"
    mv "$node.sub.$$" "$node.sub"
  done
}
