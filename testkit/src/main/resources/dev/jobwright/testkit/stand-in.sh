# shellcheck shell=bash disable=SC2154
# A stand-in. StandIn puts lines above this that set $own to the directory of its settings and calls,
# and $absolute to the one that holds the stand-ins for absolute paths.
# Each call creates the next free number with noclobber, so that simultaneous calls get a file each.

# Sets $file to where the path $1 of a container is on this machine. The longest mount wins.
# A file on no mount would vanish with the container.
leave_container() {
  local inside=$1 longest=-1 mount source target mode
  [[ $inside == /* ]] || inside=${STAND_IN_WORKDIR:-$PWD}/$inside
  file=$own/lost
  for ((mount = 0; mount < STAND_IN_MOUNTS; mount++)); do
    source=STAND_IN_SOURCE_$mount target=STAND_IN_TARGET_$mount mode=STAND_IN_READ_ONLY_$mount
    target=${!target%/}
    if [[ $inside/ == "$target"/* ]] && ((${#target} > longest)); then
      longest=${#target} file=${!source}${inside#"$target"}
      [[ ! ${!mode} ]] || file=
    fi
  done
  [[ $file ]] || { echo "$1: Read-only file system" >&2 && exit 1; }
}

[[ $* != --version || ! -e $own/version ]] || exec cat "$own/version"
call=0
until (set -C && : >"$own/$call") 2>/dev/null; do
  [ -e "$own/$call" ] || exit 125
  call=$((call + 1))
done
printf '%s\0' "$0" "$@" >|"$own/$call"
[ ! -e "$own/output" ] || cat "$own/output"
for ((written = 0; ; written++)); do
  if [ -e "$own/path-$written" ]; then
    IFS= read -r -d '' file <"$own/path-$written"
  elif [ -e "$own/argument-$written" ]; then
    position=$(($(<"$own/argument-$written") + 1))
    file=${!position:?"the stand-in was to write the file in an argument that it did not get"}
  else
    break
  fi
  [[ ! $STAND_IN_MOUNTS ]] || leave_container "$file"
  mkdir -p -- "$(dirname -- "$file")" && cat "$own/text-$written" >"$file" || exit 1
done
[[ ! -e $own/status || $(<"$own/status") == 0 ]] || exit "$(<"$own/status")"
[ -e "$own/launch" ] || exit 0
while [[ $1 == -* ]]; do
  case $1 in
    --) shift && break ;;
    -[nNcptx] | -np | -ppn | --map-by | --bind-to) shift ;;
  esac
  shift
done
[[ $1 != /* || ! -f $absolute$1 ]] || exec "$absolute$1" "${@:2}"
exec "$@"
