# shellcheck shell=bash disable=SC2154
# A stand-in. StandIn puts a line above this that sets $own to the directory of its settings and calls.
# Each call creates the next free number with noclobber, so that simultaneous calls get a file each.

[[ $* != --version || ! -e $own/version ]] || exec cat "$own/version"
call=0
until (set -C && : >"$own/$call") 2>/dev/null; do
  [ -e "$own/$call" ] || exit 125
  call=$((call + 1))
done
printf '%s\0' "$0" "$@" >|"$own/$call"
[ ! -e "$own/output" ] || cat "$own/output"
[[ ! -e $own/status || $(<"$own/status") == 0 ]] || exit "$(<"$own/status")"
[ -e "$own/launch" ] || exit 0
while [[ $1 == -* ]]; do
  case $1 in
    --) shift && break ;;
    -[nNcptx] | -np | -ppn | --map-by | --bind-to) shift ;;
  esac
  shift
done
exec "$@"
