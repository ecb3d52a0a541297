# shellcheck shell=bash disable=SC2034,SC2154
# A local job's part of script/checkpoint.sh. If the checkpoint's signal is TERM, INT or HUP, it still
# means a cancel when it comes from outside. The supervisor reads the file ".late".

listen() {
  trap 'cancelled=1; stop_steps' HUP INT TERM
  start_timer
}

start_again() {
  [[ -z $cancelled ]] || end_job 143
  JOBWRIGHT_ATTEMPT=$((JOBWRIGHT_ATTEMPT + 1))
}

end_job() { # STATUS
  [[ -z $out_of_time || -z ${JOBWRIGHT_RECORD-} ]] || : >|"$JOBWRIGHT_RECORD.late"
  exit "$1"
}
