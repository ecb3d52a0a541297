# shellcheck shell=bash disable=SC2034
# Makes a log with its directory, and sets "log" to its absolute path. Logs are then opened to append, so that
# two streams or tasks may share one.

open_log() { # PATH KEEP
  [[ $1 == /* ]] && log=$1 || log=$PWD/$1
  [[ -d ${log%/*}/ ]] || mkdir -p -- "${log%/*}" || exit
  if [[ -n $2 ]]; then : >>"$log"; else : >|"$log"; fi || exit
}
