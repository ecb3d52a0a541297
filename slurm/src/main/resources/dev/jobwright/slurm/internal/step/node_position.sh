# shellcheck shell=bash
# For the ranks of an mpirun, whose SLURM_NODEID and SLURMD_NODENAME may be the first node's.
# A node's name in Slurm need not be its host name; then it is among the host's aliases.

# Prints the position of this node among the job's, from 0.
node_position() {
  local host names node position=0
  host=$(uname -n)
  names=" $host ${host%%.*} $(scontrol show aliases 2>/dev/null) "
  for node in $(scontrol show hostnames "$SLURM_JOB_NODELIST"); do
    [[ $names != *" $node "* ]] || { echo "$position"; return; }
    position=$((position + 1))
  done
  echo "$host is none of the job's nodes, $SLURM_JOB_NODELIST, so it has no rank." >&2
  return 1
}
