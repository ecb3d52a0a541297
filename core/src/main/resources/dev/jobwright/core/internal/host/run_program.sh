# shellcheck shell=bash
# Runs a user's program. The empty line shows that an exit status is the program's own.

run_program() {
  echo
  (exec -- "$@" </dev/null)
}
