# shellcheck shell=bash
# Prints the states and tasks of the jobs in `watched`; see JobQueue.stateFunction.

queue_state() {
  local listing
  listing=$(list_jobs prs) && [[ $listing == *'</job_info>'* ]] || return
  # shellcheck disable=SC2154 # the caller sets it
  awk -F '[<>]' -v watched=" $watched " '
    $2 == "JB_job_number" { wanted = index(watched, " " $3 " ") }
    wanted && $2 ~ /^(JB_job_number|state|tasks)$/ { print $3 }
  ' <<<"$listing" | sort
}
