# shellcheck shell=sh disable=SC2034,SC2154
# The time limit of one attempt, where no scheduler applies it. Each step is a process group of its own,
# so a signal to the script's group misses them, and they are found by descent. An image may have no ps.

start_timer() {
  timer_pid='' stopper_pid='' script_pid=$(exec sh -c 'echo "$PPID"')
  [ -z "$seconds_to_signal" ] || set_timer "$seconds_to_signal" give_notice
}

set_timer() { # SECONDS FUNCTION
  clear_timer
  # shellcheck disable=SC2064
  trap "$2" ALRM
  timer_pid=$( (sleep "$1" && kill -s ALRM "$script_pid") >/dev/null 2>&1 & echo "$!")
}

clear_timer() {
  trap 'interrupted=1' ALRM
  # shellcheck disable=SC2046
  [ -z "$timer_pid" ] || kill -s KILL $(process_tree "$timer_pid") 2>/dev/null
  timer_pid=
}

stop_timer() {
  clear_timer
  while [ -n "$stopper_pid" ] && kill -0 "$stopper_pid" 2>/dev/null; do wait "$stopper_pid"; done
}

give_notice() {
  set_timer "$seconds_to_save" reach_limit
  warn_steps
}

reach_limit() {
  timer_pid='' out_of_time=1
  echo "The steps are stopped, since they still run $seconds_to_save s after $checkpoint_signal." >&2
  stop_steps
}

# TERM, and KILL after 10 s. The stopper has its own process group, to outlast a KILL for this script.
# shellcheck disable=SC2046,SC2086
stop_steps() {
  interrupted=1
  [ -n "$attempt_pid" ] && [ -z "$stopper_pid" ] || return 0
  stopping=$(process_tree "$attempt_pid")
  kill -s TERM $stopping 2>/dev/null
  [ -z "${BASH_VERSION-}" ] || set -m
  (
    for _ in 1 2 3 4 5 6 7 8 9 10; do
      stopping=$(for pid in $stopping; do ! kill -0 "$pid" || echo "$pid"; done)
      [ -n "$stopping" ] || exit 0
      sleep 1
    done
    kill -s KILL $(for pid in $stopping; do process_tree "$pid"; done)
  ) >/dev/null 2>&1 &
  stopper_pid=$!
  set +m
}

process_tree() { # PID
  echo "$1"
  for child in $(grep -ls "^PPid:.$1\$" /proc/[0-9]*/status | cut -d/ -f3; [ -d /proc/self ] || pgrep -P "$1"); do
    process_tree "$child"
  done
}
