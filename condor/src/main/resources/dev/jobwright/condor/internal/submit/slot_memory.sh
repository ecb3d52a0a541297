# shellcheck shell=sh
# The machine ad describes the slot, and so also tells of a pool's default.

# Prints the MiB that the job's slot has.
slot_memory() {
  sed -n 's/^Memory = \([1-9][0-9]*\)$/\1/p' "${_CONDOR_MACHINE_AD:-/dev/null}" 2>/dev/null || true
}
