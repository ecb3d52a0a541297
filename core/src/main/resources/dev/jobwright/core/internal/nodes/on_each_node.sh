# shellcheck shell=bash disable=SC2034,SC2154
# For the keepers of scratch folders, which read one line. It runs in a subshell.
# If the job's shell dies, the line is empty.

# Runs a command once on each of the job's nodes, beside the job's steps.
# shellcheck disable=SC2317,SC2329
on_each_node() { # COMMAND...
  set +e
  trap '' HUP INT TERM USR1 USR2 XCPU
  node_keeper=1 node_signal=''
  : >"$node_keepers/.order"
  for node_name in $(list_nodes | awk '!seen[$1]++ { print $1 }'); do
    if [[ $node_name == "$node_first" ]]; then
      follow_file "$node_keepers"/.order{,} | "$@" &
    else
      follow_file "$node_keepers"/.order{,} | on_node "$node_name" "$@" &
    fi
  done
  read -r node_order
  echo "${node_order:-deliver}" >"$node_keepers/.order"
  wait
  rm -rf -- "$node_keepers"
}

# Makes the folder through which the job's shell reaches those commands.
# shellcheck disable=SC2120
prepare_keepers() { # [guests]
  prepare_nodes ''
  node_guests=${1-} node_keepers=$(mktemp -d "$node_post/.jobwright-task.XXXXXXXX")
}
