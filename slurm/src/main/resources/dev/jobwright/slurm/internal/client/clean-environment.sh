# shellcheck shell=bash
# Runs before Slurm's commands. A user's profile may set variables that filter what they print,
# and without SLURM_BITSTR_LEN sacct cuts a long set of array indices short.

unset "${!SQUEUE_@}" "${!SACCT_@}" "${!SCANCEL_@}"
export SLURM_BITSTR_LEN=0
