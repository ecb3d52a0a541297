# shellcheck shell=bash
# An image's ENTRYPOINT gets the shell's words as its arguments. Many run them, after some set-up
# that the job needs. A tool does not, and may still exit with 0. From 125 on, the status is the
# engine's own or a signal's. The engine gets each signal too, so this waits for it.
# The image is asked about only afterwards, since it may not have been pulled before.
# shellcheck disable=SC2154 # mount_shell_marker and the watchdog set them.

# Runs the engine, and fails if the image's ENTRYPOINT has kept the shell from starting.
require_shell() {
  trap : TERM WARNING_SIGNAL
  if "$@"; then local status=0; else local status=$?; fi # No sooner: the engine passes variables on.
  if [[ ! -s $shell_marker ]] && ((status < 125)); then
    local entrypoint
    entrypoint=$("${container_engine[@]}" image inspect --format '{{.Config.Entrypoint}}' "$shell_image" 2>&1) ||
      entrypoint='[unknown]'
    if [[ $entrypoint == *\[[!\]]*\] || $* == *' --entrypoint'* ]]; then
      echo "The step did not run: the ENTRYPOINT does not run its arguments. Set entrypoint: \"\"." >&2
      ((status)) || status=1
    fi
  fi
  rm -rf -- "${shell_marker%/*}"
  return "$status"
}
