# shellcheck shell=bash disable=SC2016,SC2154
# How the client calls PBS. It follows the check for Torque. PbsCommands adds the call.

# Prints some attributes of jobs and their subjobs. The others stay on the host: they are large, and
# Variable_List may hold secrets. -E asks once for all ids, and fails only if it knows none of them.
print_jobs() ( # ATTRIBUTE_PATTERN OPTION_OR_ID...
  export TZ=UTC0 LC_ALL=C # Times are printed without a zone.
  set -o pipefail
  qstat -f -w -t -E "${@:2}" | awk -v wanted="^($1)\$" '
    /^    [^ ]+ = / { skips = $1 !~ wanted }
    /^Job Id: / { skips = 0 }
    !skips'
)

# See JobQueue. The client sets "queue_ids".
queue_state() {
  local errors
  { errors=$(print_jobs 'job_state|Hold_Types|run_count' "${queue_ids[@]}" 2>&1 >&3); } 3>&1 ||
    [[ $errors == *'Unknown Job Id'* || $errors == *'Job has finished'* ]]
}

own_jobs() {
  local user
  user=$(id -un) && qselect -u "$user"
}

# Prints the ids for which the command fails. It goes on, since a job may have ended meanwhile.
for_each_job() { # COMMAND, and ids on standard input
  local id status=0
  while IFS= read -r -d '' id; do
    "$1" "$id" </dev/null >&2 || { status=$?; echo "$id"; }
  done
  return "$status"
}
