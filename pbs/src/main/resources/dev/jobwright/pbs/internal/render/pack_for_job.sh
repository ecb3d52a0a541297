# shellcheck shell=bash
# The value of qsub's -v for those of these variables that are set. start.ftl unpacks it.

# shellcheck disable=SC2317,SC2329 # Only a job that reads a variable needs it.
pack_for_job() { # NAME...
  echo "JOBWRIGHT_PASSED=$({ declare -p "$@" 2>/dev/null || :; } | base64 | tr -d '\n')"
}
