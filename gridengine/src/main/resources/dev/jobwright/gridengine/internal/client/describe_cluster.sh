# shellcheck shell=bash
# Prints a cluster's configuration in sections. qconf fails for a list that is empty.

describe_cluster() {
  local name
  echo '== name' && cluster_name 2>/dev/null
  echo '== resources' && qconf -sc || return
  echo '== global' && qconf -sconf || return
  echo '== version' && qconf -help 2>&1 | sed -n 1p
  echo '== queues'
  for name in $(qconf -sql); do qconf -sq "$name" || return; done
  echo '== environments'
  for name in $(qconf -spl); do qconf -sp "$name" || return; done
  echo '== projects' && qconf -sprjl
  # shellcheck disable=SC2154 # environment.sh sets it
  echo '== open' && qselect -U "$me"
  return 0
}

# qhost shows only what is left of a consumable. This prints a line for each HOST or QUEUE@HOST on
# its input, with what is configured there.
print_capacities() {
  local place option
  while IFS= read -r -d '' place; do
    if [[ $place == *@* ]]; then option=-sq; else option=-se; fi
    echo "$place $(qconf "$option" "$place" </dev/null | sed -n 's/^complex_values *//p')"
  done
}
