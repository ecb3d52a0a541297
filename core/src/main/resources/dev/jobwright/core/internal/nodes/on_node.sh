# shellcheck shell=bash disable=SC2154
# Not every scheduler connects a task's streams, and none passes on a signal, so both travel through a shared folder:
# - in, out, err, signals: grow, and are followed on the other side
# - in.end, status:        get a line when there is no more
# - guests:                the scripts of further commands, where the scheduler would not take another task
# All exist from the start and are opened anew for each look, since NFS remembers a missing file and an old size.

# Becomes a command on another node: this subshell has its streams and its status, and passes on signals.
# shellcheck disable=SC2016,SC2317,SC2329
on_node() { # HOST COMMAND...
  set +e
  trap '' HUP INT TERM USR1 USR2 XCPU
  node_box=${node_keeper:+$node_keepers/$1}
  [[ $node_box ]] || node_box=$(mktemp -d "$node_post/.jobwright-task.XXXXXXXX") || exit
  mkdir -p -- "$node_box" || exit
  touch "$node_box"/{in,in.end,out,err,signals,status}
  [[ -z ${node_keeper-} || -z ${node_guests-} ]] || touch "$node_box/guests"
  set -- "$1" "$BASH" -c "$(declare -f follow_file run_task)"'; run_task "$@"' bash "$node_box" "${@:2}"
  { cat && echo end >&3; } <&0 >>"$node_box/in" 3>>"$node_box/in.end" 2>/dev/null &
  node_input=$!
  if [[ -z ${node_keeper-} && ${node_keepers-} && -e $node_keepers/$1/guests ]]; then
    post_command "${@:2}" >>"$node_keepers/$1/guests" || echo 1 >>"$node_box/status"
  else
    { send_command "$@"; echo $(($? ? $? : 1)) >>"$node_box/status"; } >&2 &
  fi
  follow_file "$node_box"/{out,status,in} &
  follow_file "$node_box"/{err,status} >&2 &
  for node_name in HUP TERM ${node_signal-}; do
    # shellcheck disable=SC2064
    trap "echo $node_name >>\"\$node_box/signals\"" "$node_name"
  done
  disown "$node_input"
  until wait; do :; done
  read -r node_status <"$node_box/status"
  pkill -KILL -P "$node_input" 2>/dev/null
  rm -rf -- "$node_box"
  exit "${node_status:-1}"
}

# The other node's part.
# shellcheck disable=SC2317,SC2329
run_task() { # FOLDER COMMAND...
  trap : HUP INT TERM USR1 USR2 XCPU
  "${@:2}" < <(follow_file "$1"/{in,in.end} 2>/dev/null) >>"$1/out" 2>>"$1/err" &
  local task=$! line status
  follow_file "$1"/{signals,status,out,err} 2>/dev/null |
    { trap '' HUP INT TERM USR1 USR2 XCPU; while read -r line; do kill -s "$line" "$task" 2>/dev/null; done; } &
  if [[ -e $1/guests ]]; then
    follow_file "$1"/{guests,status} 2>/dev/null | while read -r line; do "$BASH" "$line" </dev/null & done &
  fi
  while wait "$task"; status=$?; kill -0 "$task" 2>/dev/null; do :; done
  wait "$task" 2>/dev/null; line=$?
  true >>"$1/out" 2>>"$1/err"
  echo end >>"$1/in.end"
  echo $((line == 127 ? status : line)) >>"$1/status"
  wait
}

# Prints a growing file's lines until another file has one. Meanwhile it flushes what this node has written.
# shellcheck disable=SC2094,SC2317,SC2329
follow_file() { # FILE END [WRITTEN]...
  trap '' HUP INT TERM USR1 USR2 XCPU
  local LC_ALL=C line rest='' over='' looks=0 file
  until [[ $over ]]; do
    { read -r over || true; } <"$2" && true <"$1" || over=gone
    while IFS= read -r line; do printf '%s\n' "$rest$line"; rest='' looks=0; done
    rest+=$line
    for file in "${@:3}"; do [[ $over ]] || true >>"$file"; done
    [[ $over ]] || sleep "0.$((++looks < 20 ? 1 : 9))"
  done <"$1"
  printf %s "$rest"
}
