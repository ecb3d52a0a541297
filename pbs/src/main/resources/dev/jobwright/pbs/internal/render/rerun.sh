# shellcheck shell=bash disable=SC2034,SC2154
# PBS's part of checkpoint.sh. Only operators may call qrerun. So while there is time left, the script starts
# itself again in the same allocation.

listen() {
  [[ $checkpoint_signal == TERM ]] || trap 'cancelled=1 interrupted=1' TERM
  if [[ -n $seconds_to_signal ]]; then
    seconds_to_signal=$((seconds_to_signal > SECONDS + spent ? seconds_to_signal - SECONDS - spent : 1))
  fi
  start_timer
}

start_again() {
  [[ -z $cancelled ]] || end_job 143
  if [[ -z $checkpoint_due ]]; then
    export JOBWRIGHT_RECORD
    # The top of the script expects PBS's own number.
    [[ ! $PBS_JOBID =~ \[([0-9]+)\] ]] || PBS_ARRAY_INDEX=${BASH_REMATCH[1]}
    JOBWRIGHT_CARRIED="$((JOBWRIGHT_ATTEMPT + 1)) $retried $((SECONDS + spent))" exec "$BASH" "$0"
  fi
  [[ -z ${JOBWRIGHT_RECORD-} ]] || echo 'requeue 1' >>"$JOBWRIGHT_RECORD"
  if PATH=$PATH:${PBS_EXEC:-/opt/pbs}/bin qrerun "$PBS_JOBID"; then
    sleep 60 # PBS ends this run.
  fi
  [[ -z ${JOBWRIGHT_RECORD-} ]] || echo 'requeue 0' >>"$JOBWRIGHT_RECORD"
  echo "PBS did not queue the job again. Resume it, or submit it anew, to continue." >&2
  end_job 1
}

end_job() { # STATUS
  exit "$1"
}
