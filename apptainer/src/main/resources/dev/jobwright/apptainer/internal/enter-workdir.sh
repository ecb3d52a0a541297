# shellcheck shell=sh
# For a path that SingularityCE must not evaluate.

cd "$1" && shift && exec "$@"
