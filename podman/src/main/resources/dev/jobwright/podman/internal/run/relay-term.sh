# shellcheck shell=bash disable=SC2034,SC2154
# Part of guard_container.sh, under a scheduler that signals each process of a job. Its SIGTERM also
# ends the helper through which Podman passes signals on, and may miss the detached watcher.

( # A child of this step, which tells the watcher of a cancel.
  trap '' IGNORED_SIGNALS
  trap 'kill "$watcher"; exit' TERM
  for fd in /dev/fd/*; do fd=${fd##*/}; ((fd < 3)) || eval "exec $fd>&-"; done
  while kill -0 "$shell"; do sleep 1 || true; done
) </dev/null &>/dev/null & disown
container_watch=("$watcher" "$name")
