# shellcheck shell=bash
# Runs in a task that on_nodes has started, outside any container.

# Finds where the step's tasks meet.
# shellcheck disable=SC2034 # The task reads those that it needs.
find_peers() {
  local nodes
  read -ra nodes <<<"$JOBWRIGHT_STEP_NODES"
  node_count=${#nodes[@]} own_node=${nodes[JOBWRIGHT_NODE_POSITION]} first_node=${nodes[0]} peer_node=${nodes[0]}
  ((JOBWRIGHT_NODE_POSITION)) || peer_node=${nodes[1]-}
}
