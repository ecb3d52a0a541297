# shellcheck shell=bash
# See remote_shell in reach_nodes.sh.

# Prints the position of this node among the step's, from 0.
node_position() {
  echo "${JOBWRIGHT_NODE_POSITION-0}"
}
