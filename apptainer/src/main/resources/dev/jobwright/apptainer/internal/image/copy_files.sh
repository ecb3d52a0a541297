# shellcheck shell=sh
# Runs in %post, or in %setup for an image that has no shell yet. There a link could lead out of the image.
# Files are moved, since the cp of BusyBox writes through links.

# copy_files [-C WORKDIR] [-o OWNER] [-m MODE] DESTINATION SOURCE...: copies as a Dockerfile's COPY does.
copy_files() (
  { set +x; } 2>/dev/null
  fail() { echo "jobwright: $*" >&2; exit 1; }
  inside() {
    [ -n "$root" ] || return 0
    case $(realpath -m "$1")/ in "$root"/*) ;; *) fail "${1#"$root"} leads out of the image" ;; esac
  }
  make_directory() {
    inside "$1"
    [ -d "$1" ] || { make_directory "$(dirname "$1")"; mkdir -p "$1"; [ -z "$owner" ] || chown "$owner" "$1"; }
  }
  move() {
    if [ -L "$1" ] || [ ! -d "$1" ] || [ ! -d "$2" ]; then rm -f "$2"; mv "$1" "$2"; return; fi
    inside "$2"
    [ $# -gt 2 ] || [ -L "$2" ] || { chown "$(stat -c %u:%g "$1")" "$2"; chmod "$(stat -c %a "$1")" "$2"; }
    for entry in "$1"/* "$1"/.[!.]* "$1"/..?*; do
      if [ -e "$entry" ] || [ -L "$entry" ]; then move "$entry" "$2/${entry##*/}"; fi
    done
  }
  PATH=/usr/bin:/bin:$PATH root=${SINGULARITY_ROOTFS:+$(realpath "$SINGULARITY_ROOTFS")}
  workdir='' owner='' mode='' item='' OPTIND=1
  umask 022
  while getopts C:o:m: option; do
    case $option in C) workdir=$OPTARG ;; o) owner=$OPTARG ;; *) mode=$OPTARG ;; esac
  done
  shift $((OPTIND - 1))
  case $1 in /*) to=$root$1 ;; *) to=$root$workdir/$1 ;; esac
  shift
  [ $# -gt 0 ] || { make_directory "$to"; exit; }
  for source; do
    [ -e "$source" ] || continue
    item=$(readlink -f "$source" && echo .)
    item=${item%??}
    case $item in "$root"/.jobwright/*) ;; *) fail "$source is a link out of its directory; name its target" ;; esac
    [ $# -eq 1 ] || { rm -rf "$root/.jobwright/0"; cp -a "$item" "$root/.jobwright/0"; item=$root/.jobwright/0; }
    [ -z "$owner" ] || chown -hR "$owner" "$item"
    [ -z "$mode" ] || chmod -R "$mode" "$item"
    if [ -d "$item" ]; then
      make_directory "$to"
      move "$item" "$to" contents
    elif [ -d "$to" ] || [ "${to%/}" != "$to" ] || [ "${to%/.}" != "$to" ]; then
      make_directory "$to"
      move "$item" "$to/${source##*/}"
    else
      make_directory "${to%/*}/"
      move "$item" "$to"
    fi
  done
  [ -n "$item" ] || fail "there is no ${source#*/.jobwright/*/} to copy"
)
