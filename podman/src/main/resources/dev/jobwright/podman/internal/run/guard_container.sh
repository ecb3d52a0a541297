# shellcheck shell=bash
# The container's watchdog. $1 is the job's id, and the rest is the engine with its global options.
# A trap alone would not do: srun answers SIGTERM by killing its tasks, and a container outlives a
# killed "podman run". So a watcher runs in the background:
# - It has its own process group, so that it survives when the task's group is killed.
# - It closes all descriptors, since mpirun waits until they are closed.
# - It watches the script as well as the step, since a scheduler may lose track of a step whose
#   script died first. A script that goes on after its steps puts their shell's pid in job_shell.
# - It gives the container 20 seconds. Schedulers usually kill all that is left after 30.
# The bash 3.2 of macOS has neither BASHPID nor {fd}>&-.

# Names the next container, and stops it when this shell ends, even by SIGKILL.
guard_container() {
  local shell=${BASHPID:-$(exec sh -c 'echo "$PPID"')}
  local name=jobwright-$1-$HOSTNAME-$shell
  container_engine=("${@:2}")
  container_options+=("--name=$name")
  PODMAN_ONLY
  # shellcheck disable=SC2034,SC2155
  local watcher=$(set -m; (
    trap '' IGNORED_SIGNALS
    trap 'shell=' STOPPING_SIGNALS
    for fd in /dev/fd/*; do fd=${fd##*/}; ((fd < 3)) || eval "exec $fd>&-"; done
    while [[ $shell ]] && kill -0 "$shell" && kill -0 "${job_shell:-$$}"; do sleep 1 || true; done
    "${container_engine[@]}" stop -t 20 "$name" && "${container_engine[@]}" rm --force "$name"
  ) </dev/null &>/dev/null & echo $!)
  RELAY_TERM
}
