# shellcheck shell=bash
# PBS's part of core's queue-job.sh.

# An id is 12.server, or 12[].server for an array. A site's wrapper may print more.
find_number() {
  sed -nE 's/^([0-9]+)(\[\])?(\.[[:alpha:]][[:alnum:]_.@:-]*)?[[:space:]]*$/\1/p'
}

# A job that has been released before, or is gone, is no failure.
release_jobs() { # NUMBER...
  local job errors status=0
  for job; do
    errors=$(qrls "$job" 2>&1) && continue
    if [[ $errors == *'Unknown Job Id'* ]]; then errors=$(qrls "${job}[]" 2>&1) && continue; fi
    [[ $errors == *'Unknown Job Id'* || $errors == *finished* || $errors == *'invalid for state'* ]] ||
      { echo "$errors" >&2; status=1; }
  done
  return "$status"
}
