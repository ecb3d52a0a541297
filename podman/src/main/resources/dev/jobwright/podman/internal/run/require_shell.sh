# shellcheck shell=bash
# An image's ENTRYPOINT gets the shell's words as its arguments. Many run them, after some set-up
# that the job needs. A tool does not, and may still exit with 0. From 125 on, the status is the
# engine's own or a signal's. The engine gets each signal too, so this waits for it.
# shellcheck disable=SC2154 # mount_shell_marker sets it.

# Runs the engine, and fails if the container's shell never started.
require_shell() {
  local status=0
  trap : TERM WARNING_SIGNAL
  "$@" || status=$?
  if [[ ! -s $shell_marker ]] && ((status < 125)); then
    echo "The step's shell never started. If the image's ENTRYPOINT does not run its arguments," \
      'give the container entrypoint: "".' >&2
    ((status)) || status=1
  fi
  rm -rf -- "${shell_marker%/*}"
  return "$status"
}
