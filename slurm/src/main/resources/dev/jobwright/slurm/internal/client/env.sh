# shellcheck shell=bash
# Does the work of "env -u" in the subshell that calls sbatch. Starting the real env for each job
# would add a sixth to the time of a submission.

env() { # [-u VARIABLE]... COMMAND...
  while [[ $1 == -u ]]; do
    unset "$2"
    shift 2
  done
  exec "$@"
}
