# shellcheck shell=bash
# Prints the last bytes of some logs, joined. A log that does not exist yet is skipped.

read_logs() { # BYTES PATH...
  set -o pipefail
  for log in "${@:2}"; do
    [[ ! -f $log ]] || tail -c "$1" <"$log" || exit
  done | tail -c "$1"
}
