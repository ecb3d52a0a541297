# shellcheck shell=bash disable=SC2034,SC2154
# Follows the submit program's own functions, which SubmitProgram describes. The commands of later
# jobs read "ids".

# Queues a job, and prints its id and name: submit NUMBER NAME COMMAND...
ids=()
held=()
submit() {
  queue_job '' "${@:3}" || exit
  ids[$1]=${handle%@*}
  printf '%s %s\n' "$reply" "$2"
}

# The first jobs are held until the end, since the scheduler may forget one that ends too soon.
finish() {
  local status=$?
  ((status == 0)) || echo "Stopped. Already queued: ${ids[*]:-nothing}" >&2
  ((${#held[@]} == 0)) || release_jobs "${held[@]}" || { echo "Still held: ${held[*]}" >&2; exit 1; }
}
