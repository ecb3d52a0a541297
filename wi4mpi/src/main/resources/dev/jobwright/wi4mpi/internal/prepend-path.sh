# shellcheck shell=sh
# Runs a command with the directory $1 first on the PATH. The lines are joined with semicolons.

PATH=$1:$PATH
shift
exec "$@"
