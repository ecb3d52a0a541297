# shellcheck shell=bash
# For variables that the engine reserves, or whose values it would change.
# shellcheck disable=SC2154 # pack_variables sets it.

# Passes variables in as the one variable $1, which a shell in the container unpacks.
pass_packed() { # VARIABLE NAME[=VALUE]...
  case $- in *x*) set +x; pass_packed "$@"; set -x; return ;; esac
  pack_variables "${@:2}"
  export "$1=$packed_variables"
}
