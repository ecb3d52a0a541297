# shellcheck shell=bash
# Once srun has logged "Terminating", it ends the other tasks itself, and their statuses say nothing.

# srun exits with the highest status, so one task's "saved" could hide another's failure.
unless_a_task_fails() { # SRUN...
  local saved=SAVED_STATUS earlier=0 status failed
  [[ ! -f /dev/stderr ]] || earlier=$(wc -l </dev/stderr)
  "$@" && return
  status=$?
  [[ $status == "$saved" && -f /dev/stderr ]] || return "$status"
  failed=$(awk -v earlier="$earlier" -v saved="$saved" 'NR <= earlier {next} /srun: Terminating / {exit}
    /srun: error: .*: Exited with exit code / && $NF != saved {print $NF; exit}' </dev/stderr)
  return "${failed:-$status}"
}
