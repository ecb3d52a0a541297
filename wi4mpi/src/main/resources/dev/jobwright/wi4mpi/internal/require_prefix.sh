# shellcheck shell=sh
# Wi4MPI's scripts and the loader's lists split a path at blanks and colons.

# Stops unless Wi4MPI can use $2 as the prefix of $1.
require_prefix() {
  case $2 in
    [!/]* | *[[:space:]:]*) echo "The prefix of $1 must be absolute, with no blank or colon: $2" >&2; exit 1 ;;
  esac
}
