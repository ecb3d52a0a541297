# shellcheck shell=sh
# A script holds this once for each MPI, under a name of its own. SIGNATURE is a pattern for what that MPI's launcher
# says of itself, and TITLE is the MPI's name.

# Prints the first of these launchers that is the right one. Another MPI's would start each rank alone.
find_mpirun() {
  for candidate in "$@"; do
    case $("$candidate" --version 2>&1) in
      SIGNATURE) printf '%s\n' "$candidate"; return 0 ;;
    esac
  done
  echo "None of these is the launcher of TITLE: $*. Load that MPI, or give its root or mpirun." >&2
  return 1
}
