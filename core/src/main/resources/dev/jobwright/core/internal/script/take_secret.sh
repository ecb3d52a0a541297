# shellcheck shell=bash
# Only builtins see the value, and "set -x" is off while they do.

# Exports the value of the variable $2 as $1.
take_secret() {
  case $- in *x*) set +x; take_secret "$@"; set -x; return ;; esac
  [[ ${!2-} ]] && export "$1=${!2}" && return
  echo "secrets.$1: the variable $2 is empty or has not reached the job; export it where you submit" >&2
  exit 1
}
