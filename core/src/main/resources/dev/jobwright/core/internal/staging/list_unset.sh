# shellcheck shell=bash
# Prints those of these variables that a job would not inherit with a value.

list_unset() { # NAME...
  local _name
  for _name; do [[ ${!_name-} ]] || echo "$_name"; done
}
