# shellcheck shell=bash
# Of all tasks, srun reports the highest signal. It logs "Terminating" after the one that failed first.
# A wrapper around each rank could tell too, but would stand between Slurm's signals and the program.

# When a rank fails, srun ends the others and exits with their status. The log has the first one's.
with_rank_status() { # SRUN...
  "$@" && return
  local status=$? first
  [[ $status -gt 128 && -f /dev/stderr ]] || return "$status"
  first=$(awk '/srun: error: .*: tasks? / {last = $0} /srun: Terminating / {it = last} END {print it}' </dev/stderr)
  case $first in
    *'exit code '*) return "${first##* }" ;;
    *': Illegal instruction'*) return 132 ;;
    *': Aborted'*) return 134 ;;
    *': Bus error'*) return 135 ;;
    *': Floating point'*) return 136 ;;
    *': Killed') return 137 ;;
    *': Segmentation fault'*) return 139 ;;
    *) return "$status" ;;
  esac
}
