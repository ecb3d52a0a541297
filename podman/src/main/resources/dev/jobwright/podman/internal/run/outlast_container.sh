# shellcheck shell=bash
# Goes with relay-term.sh. Once Podman has failed to pass a signal on, the next one ends Podman
# itself. The scheduler would then kill the container in the middle of its clean-up.
# The engine gets each signal too, so this shell only has to survive them.
# shellcheck disable=SC2154 # The watchdog sets them.

# Runs the engine, and if that ends early, waits until the container has stopped.
outlast_container() {
  trap : TERM IGNORED_SIGNALS
  "$@" && return
  local status=$?
  { kill "${container_watch[0]}" && "${container_engine[@]}" wait "${container_watch[1]}"; } &>/dev/null || true
  return "$status"
}
