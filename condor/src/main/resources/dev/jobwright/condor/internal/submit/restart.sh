# shellcheck shell=sh disable=SC2034,SC2154
# HTCondor's part of checkpoint.sh. TERM stands for an eviction, a hold and a removal alike. The steps save
# their state in each case, and HTCondor knows whether the job is to run again.

listen() {
  trap 'cancelled=1; give_notice' TERM
  start_timer
}

start_again() {
  echo "$JOBWRIGHT_ATTEMPT $retried" >|"$attempt_record"
  transferred_outputs | while IFS= read -r output; do
    output=$job_start/$output
    [ -e "$output" ] || { mkdir -p "${output%/*}" && echo "$stand_in" >"$output"; }
  done
  exit "${continue_on:-85}"
}

end_job() { # STATUS
  [ -z "$cancelled" ] || start_again
  rm -f "$attempt_record"
  if [ "$1" -eq "${continue_on:-85}" ]; then
    echo "The job ended with $1, on which HTCondor would start it again. It is given another status." >&2
    exit $(($1 == 1 ? 2 : 1))
  fi
  exit "$1"
}
