# shellcheck shell=bash
# Becomes the command that is in its arguments. Terminal fills in the line that enters the directory.

set +p
export -n SHELLOPTS BASHOPTS
cd -- "${JOBWRIGHT_LOGIN_DIRECTORY:-.}" || exit
unset JOBWRIGHT_LOGIN_DIRECTORY JOBWRIGHT_START CDPATH
ENTER
if ! command -v -- "$1" >/dev/null; then
  echo "error: $1 was not found; put it on the PATH, or name a host that has it" >&2
  exit 127
fi
exec "$@"
