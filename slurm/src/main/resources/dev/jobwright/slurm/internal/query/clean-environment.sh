# shellcheck shell=bash
# Runs before Slurm's commands. A user's profile may set variables that filter what they print,
# and without SLURM_BITSTR_LEN sacct cuts a long set of array indices short.

unset "${!SQUEUE_@}" "${!SACCT_@}" "${!SCANCEL_@}"
export SLURM_BITSTR_LEN=0
export SLURM_TIME_FORMAT=%s # Seconds since the epoch, whatever the time zone.

# squeue and scancel obey SLURM_CLUSTERS. sacct does not, and would tell of another cluster's job.
if [[ ${SLURM_CLUSTERS-} ]]; then
  sacct() {
    if [[ $1 != --clusters=* ]]; then set -- "--clusters=$SLURM_CLUSTERS" "$@"; fi
    command sacct "$@"
  }
fi
