# shellcheck shell=sh
# Runs in %setup. An archive becomes a directory of the same name, whose contents are then copied.

# stage_files [-x] DIRECTORY SOURCE...: brings files into the image, to wait for their step. -x unpacks archives.
stage_files() (
  { set +x; } 2>/dev/null
  unpack=
  [ "$1" != -x ] || { unpack=1; shift; }
  to=${SINGULARITY_ROOTFS:?}$1
  shift
  mkdir -p "$to"
  for source; do
    [ -e "$source" ] || continue
    if [ -n "$unpack" ] && [ -f "$source" ] && [ -n "$(tar -tf "$source" 2>/dev/null | head -n 1)" ]; then
      mkdir -p "$to/$source"
      # A user without subordinate ids can give files to no one else.
      tar --numeric-owner -xpf "$source" -C "$to/$source" 2>/dev/null || tar -oxpf "$source" -C "$to/$source"
    else
      cp -RH --parents --preserve=mode,timestamps,links "$source" "$to"
    fi || exit
  done
  [ -n "$(ls -A "$to")" ] || [ -d "$1" ] || { echo "jobwright: $PWD has no $1" >&2; exit 1; }
  for list in .containerignore .dockerignore; do
    [ ! -e "$list" ] || echo "jobwright: warning: Apptainer ignores $list, and copies all of $1" >&2
  done
)
