# shellcheck shell=sh
# It touches nothing outside the job's scratch directory, where the originals cannot be.

# Removes files that HTCondor has moved here.
remove_copies() {
  [ "${_CONDOR_SCRATCH_DIR-}" ] || return 0
  for _copy; do rm -f "$_CONDOR_SCRATCH_DIR/$_copy"; done
}
