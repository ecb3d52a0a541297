# shellcheck shell=bash
# The engine's verbose output shows a value that it finds under both names, so only one is left.

# Has Apptainer set these variables, whatever the image sets. Their values are not traced.
pass_secrets() { # NAME...
  case $- in *x*) set +x; pass_secrets "$@"; set -x; return ;; esac
  local _name
  for _name; do export "APPTAINERENV_$_name=${!_name?}"; done
  export -n "${@?}"
}
