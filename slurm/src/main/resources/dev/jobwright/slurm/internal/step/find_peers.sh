# shellcheck shell=bash
# Runs in a task, outside any container, where scontrol is. It reads the step's nodes, which need not
# begin with the job's first. A node's name may be Slurm's alone, with its address in NodeAddr.
# The ports lie below those of ${job.port} and those that the kernel hands out.

# Finds where the step's tasks meet.
# shellcheck disable=SC2034 # The task reads those that it needs.
find_peers() {
  node_address() {
    getent ahosts "$1" >/dev/null && echo "$1" && return
    scontrol show node "$1" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p' | grep . || echo "$1"
  }
  local nodes
  nodes=$(scontrol show hostnames "$SLURM_STEP_NODELIST")
  own_node=$(node_address "$SLURMD_NODENAME")
  first_node=$(node_address "${nodes%%$'\n'*}")
  peer_node=$first_node
  ((SLURM_NODEID)) || peer_node=$(node_address "${nodes##*$'\n'}")
  step_port=$((12000 + (SLURM_JOB_ID + SLURM_STEP_ID * 1009) % 7993))
}
