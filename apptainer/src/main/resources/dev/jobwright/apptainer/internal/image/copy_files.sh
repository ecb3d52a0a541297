# shellcheck shell=sh
# Runs in %post, or in %setup for an image that has no shell yet. There a link could lead out of the image.

# copy_files [-C WORKDIR] [-o OWNER] [-m MODE] DESTINATION SOURCE...: copies as a Dockerfile's COPY does.
copy_files() (
  { set +x; } 2>/dev/null
  fail() { echo "jobwright: $*" >&2; exit 1; }
  PATH=/usr/bin:/bin:$PATH root=${SINGULARITY_ROOTFS-} workdir='' owner='' mode='' found='' OPTIND=1
  while getopts C:o:m: option; do
    case $option in C) workdir=$OPTARG ;; o) owner=$OPTARG ;; *) mode=$OPTARG ;; esac
  done
  shift $((OPTIND - 1))
  umask 022
  case $1 in /*) to=$root$1 ;; *) to=$root$workdir/$1 ;; esac
  shift
  if [ -n "$root" ]; then
    case $(realpath -m "$to")/ in "$(realpath "$root")"/*) ;; *) fail "${to#"$root"} leads out of the image" ;; esac
  fi
  make_directory() {
    [ ! -d "$1" ] || return 0
    make_directory "$(dirname "$1")"
    mkdir -p "$1"
    [ -z "$owner" ] || chown "$owner" "$1"
  }
  [ $# -gt 0 ] || { make_directory "$to"; exit; }
  for source; do
    [ -e "$source" ] || continue
    found=1
    real=$(readlink -f "$source" && echo .)
    real=${real%??}
    case $real in */.jobwright/*) ;; *) fail "$source is a link out of its directory; name its target" ;; esac
    [ -z "$owner" ] || chown -hR "$owner" "$real"
    [ -z "$mode" ] || chmod -R "$mode" "$real"
    if [ -d "$source" ]; then
      make_directory "$to"
      set --
      for entry in "$source"/* "$source"/.[!.]* "$source"/..?*; do
        if [ -e "$entry" ] || [ -L "$entry" ]; then set -- "$@" "$entry"; fi
      done
      [ $# -eq 0 ] || cp -a --remove-destination "$@" "$to/"
    else
      case $to in */ | */.) make_directory "$to" ;; *) make_directory "$(dirname "$to")" ;; esac
      cp -pL --remove-destination "$source" "$to"
    fi
  done
  [ -n "$found" ] || fail "there is no ${source#*/.jobwright/*/} to copy"
)
