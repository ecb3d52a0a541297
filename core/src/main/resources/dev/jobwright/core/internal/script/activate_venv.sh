# shellcheck shell=sh
# "activate" holds the path at which the environment was made, and bin/python is a link.

# A venv that was moved, or whose Python is gone, activates and leaves the job another Python.
activate_venv() { # DIRECTORY
  unset VIRTUAL_ENV _OLD_VIRTUAL_PATH # Or the PATH from before an earlier venv comes back.
  # shellcheck source=/dev/null
  . "$1/bin/activate" || exit
  # shellcheck disable=SC3013 # Every shell has -ef.
  if ! [ "${VIRTUAL_ENV:-$1}" -ef "$1" ] || { [ -L "$1/bin/python" ] && [ ! -e "$1/bin/python" ]; }; then
    echo "The venv $1 was made in another folder, or its Python is missing here. Create it again." >&2
    exit 1
  fi
}
