# shellcheck shell=sh disable=SC2034
# For a job that has work left after a failure or a cancel. phases.ftl lays out the calls.
# Only bash can print a trap. In any other shell the script has set none that matters by then.

# From here to end_steps, a failure or a cancel is recorded and does not end the script.
# shellcheck disable=SC2034,SC2119,SC2120
begin_steps() { # [WARNING-SIGNAL]
  job_status=0 job_cancel='' job_warning='' job_phase='' job_signal=${1-}
  # shellcheck disable=SC3045
  job_traps=$(trap -p HUP INT TERM "$@" 2>/dev/null) || job_traps=
  trap 'on_cancel HUP 129' HUP
  trap 'on_cancel INT 130' INT
  trap 'on_cancel TERM 143' TERM
  [ $# = 0 ] || trap 'job_warning=$job_signal checkpoint_due=1; signal_phase "$job_signal"' "$1"
  set +e
}

# shellcheck disable=SC2317,SC2329
on_cancel() { # SIGNAL STATUS
  job_cancel=$1
  keep_status "$2"
  signal_phase "$1"
}

# shellcheck disable=SC2034,SC2317,SC2329
signal_phase() { # SIGNAL
  signalled=1
  [ -z "$job_phase" ] || kill -s "$1" "$job_phase" 2>/dev/null
}

# The first failure is the job's.
keep_status() { # STATUS
  [ "$job_status" != 0 ] || job_status=$1
}

# Begins a subshell of steps. It outlives its programs, so that they have ended before the next.
begin_phase() { # always|on-success
  [ "$1" = always ] || [ "$job_status" = 0 ] || exit 0
  set -e
  trap 'wait; exit 129' HUP
  trap 'exit 130' INT
  trap 'wait; exit 143' TERM
  [ -n "$job_signal" ] || return 0
  [ -z "${BASH_VERSION-}" ] || set -m
  trap checkpoint_due=1 "$job_signal"
}

# Hands the signals that came to the traps that were set before, and ends a job that has failed.
end_steps() {
  job_pid=$(exec sh -c 'echo "$PPID"') # In a subshell, $$ is another's.
  trap - HUP INT TERM ${job_signal:+"$job_signal"}
  eval "$job_traps"
  [ -z "$job_traps" ] || [ -z "$job_warning" ] || kill -s "$job_warning" "$job_pid"
  [ -z "$job_cancel" ] || kill -s "$job_cancel" "$job_pid"
  set -e
  [ "$job_status" = 0 ] || exit "$job_status"
}
