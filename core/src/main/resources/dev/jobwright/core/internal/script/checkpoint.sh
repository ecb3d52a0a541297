# shellcheck shell=sh disable=SC2154
# checkpoint.ftl sets the job's numbers. The platform adds "listen", which sets its traps, "start_again"
# and "end_job STATUS". A trap sets "interrupted", since it ends "wait" with a status of its own.

begin_attempt() {
  set +e
  attempt_pid='' checkpoint_due='' cancelled='' out_of_time='' retried=${retried:-0}
  trap warn_steps "$checkpoint_signal"
  listen
  [ -z "${BASH_VERSION-}" ] || set -m # Or the steps could not handle INT.
}

warn_steps() {
  interrupted=1 checkpoint_due=1
  [ -z "$attempt_pid" ] || kill -s "$checkpoint_signal" "$attempt_pid" 2>/dev/null
}

# Waits for the steps, and then ends the job or starts it again.
end_attempt() { # PID
  attempt_pid=$1
  set +m
  while interrupted=; wait "$1"; attempt_status=$?; [ -n "$interrupted" ]; do :; done
  attempt_pid=
  ! command -v stop_timer >/dev/null || stop_timer
  if [ -n "$cancelled" ]; then
    end_job 143
  elif [ -z "$continue_on" ] && [ -n "$checkpoint_due" ] && [ "$attempt_status" != "${unsaved_status-}" ]; then
    continue_job
  elif [ -n "$out_of_time" ]; then
    end_job 142
  elif [ "$attempt_status" = "$continue_on" ]; then
    continue_job
  elif [ "$attempt_status" -ne 0 ] && [ "$retried" -lt "$max_retries" ]; then
    echo "The job failed with status $attempt_status; trying again." >&2
    retried=$((retried + 1))
    start_again
  else
    [ "$attempt_status" -eq 0 ] || [ -z "$checkpoint_due" ] ||
      echo "After $checkpoint_signal the job ended with $attempt_status, and only $continue_on continues it." >&2
    end_job "$attempt_status"
  fi
}

continue_job() {
  restart=$((JOBWRIGHT_ATTEMPT - retried))
  if [ "$restart" -gt "$max_restarts" ]; then
    echo "The job is not finished, and has no restart left: checkpoint.maxRestarts is $max_restarts." >&2
    out_of_time=
    end_job 1
  fi
  echo "The job is not finished, and continues: restart $restart of at most $max_restarts." >&2
  start_again
}
