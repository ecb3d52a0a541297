# shellcheck shell=bash
# Does the work of "env -u" in the subshell that calls sbatch. Starting the real env for each job
# would add a sixth to the time of a submission.

env() { # [-u VARIABLE]... [VARIABLE=VALUE] COMMAND...
  while [[ $1 == -u ]]; do
    unset "$2"
    shift 2
  done
  if [[ $1 == *=* ]]; then
    export "${1?}"
    shift
  fi
  exec "$@"
}
