# shellcheck shell=bash disable=SC2034,SC2154
# Grid Engine's part of checkpoint.sh. It kills a job at h_rt with no warning, so the script keeps the time.

listen() {
  trap 'cancelled=1; stop_steps' HUP INT TERM
  # Steps that go on after the signal are stopped while there is time to queue the job again.
  ((seconds_to_save <= 30)) || seconds_to_save=$((seconds_to_save - 15))
  start_timer
}

# Status 99 has Grid Engine queue the job again, under the same id.
start_again() {
  echo "$JOBWRIGHT_ATTEMPT $retried" >|"$attempt_record" || end_job 1
  echo 'requeue 1' >>"${JOBWRIGHT_RECORD:-$TMPDIR/jobwright-requeue}"
  exit 99
}

end_job() { # STATUS
  rm -f -- "$attempt_record"
  exit "$1"
}
