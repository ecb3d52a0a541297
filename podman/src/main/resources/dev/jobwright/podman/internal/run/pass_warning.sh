# shellcheck shell=bash
# Under proctrack/cgroup, Slurm signals only a task's first process. Where that is this shell, the
# engine would never hear of it. Under other plugins the engine gets the signal twice.
# A trapped signal ends "wait" early. Bash remembers the status for the last one.

# Runs the engine, and passes the warning signal on to it.
pass_warning() {
  "$@" <&0 &
  local engine=$!
  trap 'kill -s WARNING_SIGNAL "$engine" 2>/dev/null || true' WARNING_SIGNAL
  while ! wait "$engine" && kill -0 "$engine" 2>/dev/null; do :; done
  wait "$engine"
}
