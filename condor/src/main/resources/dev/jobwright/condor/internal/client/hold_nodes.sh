# shellcheck shell=bash
# Usage: hold_nodes DIRECTORY hold|release NODE...
# DAGMan reads a node's submit file only when it submits the node, so a first line there holds it.
# The file NODE.sub.held tells read_dag_status. DAGMan may read at any moment, hence the mv.

hold_nodes() {
  set -e
  local verb=$2 line='hold = (true)' node first
  cd -- "$1" || exit
  shift 2
  for node; do
    [[ -e $node.sub ]] || continue
    IFS= read -r first <"$node.sub"
    if [[ $verb == hold && $first != "$line" ]]; then
      { echo "$line"; cat "$node.sub"; } >"$node.sub.$$"
      mv "$node.sub.$$" "$node.sub"
    elif [[ $verb == release && $first == "$line" ]]; then
      tail -n +2 "$node.sub" >"$node.sub.$$"
      mv "$node.sub.$$" "$node.sub"
    fi
    if [[ $verb == hold ]]; then : >"$node.sub.held"; elif [[ -e $node.sub.held ]]; then rm "$node.sub.held"; fi
  done
}
