# shellcheck shell=bash
# What find_peers.sh does, for a task that has no scontrol. The job's shell looks up the addresses
# of nodes whose names are Slurm's alone. The task reads the ends of a list such as a[01-04,07],b2.

# Prints a script that finds where the step's tasks meet, and runs its arguments.
# shellcheck disable=SC2016
find_peers_in_image() {
  local node address
  echo 'address() { case $1 in'
  for node in $(scontrol show hostnames "${SLURM_JOB_NODELIST-}"); do
    getent ahosts "$node" >/dev/null && continue
    address=$(scontrol show node "$node" | sed -n 's/.*NodeAddr=\([^ ]*\).*/\1/p')
    printf '%q) echo %q ;;\n' "$node" "${address:-$node}"
  done
  echo '*) echo "$1" ;; esac; }
    first=${SLURM_STEP_NODELIST%%,*} last=$SLURM_STEP_NODELIST
    case $first in *\[*) number=${first#*\[}; first=${first%%\[*}${number%%[!0-9]*} ;; esac
    case $last in *\]) number=${last%\]}; last=${last%\[*}${number##*[!0-9]} ;; esac
    [ "$SLURM_NODEID" = 0 ] && peer=${last##*,} || peer=$first
    export own_node="$(address "$SLURMD_NODENAME")" first_node="$(address "$first")" peer_node="$(address "$peer")"
    export step_port=$((12000 + (SLURM_JOB_ID + SLURM_STEP_ID * 1009) % 7993))
    exec "$@"'
}
