# shellcheck shell=sh
# Wi4MPI would crash without naming the file.

# Stops unless the file $2, which a translation to $1 needs, exists.
require_file() {
  [ -e "$2" ] || { echo "Translation to $1 needs $2, which is missing." >&2; exit 1; }
}
