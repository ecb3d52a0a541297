# shellcheck shell=sh
# Whether HTCondor moves files may be decided only when the job is matched.

# Prints the path of the copy $1 if HTCondor has moved it here, and else the original's, $2.
find_secret() {
  [ "${_CONDOR_SCRATCH_DIR-}" ] && [ -e "$_CONDOR_SCRATCH_DIR/$1" ] && set -- "$1" "$_CONDOR_SCRATCH_DIR/$1"
  printf '%s\n' "$2"
}
