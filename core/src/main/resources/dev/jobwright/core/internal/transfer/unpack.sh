# shellcheck shell=bash disable=SC2154
# Receives an upload. The arguments are its path, and "file" or "folder". The input is an archive of
# "new", the upload itself; "names", its regular files; and "sum", the cksum of their content.
# It is unpacked in a hidden folder on the same file system, checked, and renamed into place.

unpack() {
  local path base part sum
  parts=()
  trap 'rm -rf -- "${parts[@]}"' EXIT
  trap 'exit 1' HUP INT PIPE TERM
  shopt -s dotglob nullglob
  need_gnu_tar
  locate "$1"
  if [[ -d $path ]]; then
    [[ $2 == folder ]] || refuse "$path is a folder; give the path of the copy itself"
    base=$path
  else
    base=${path%/*}/
    mkdir -p -- "$base" || exit 3
  fi
  make_part "$base"
  (cd -- "$part" && exec tar -x -f - -B -b 128 -m --no-same-owner --no-same-permissions) || exit 1
  if ! IFS= read -r sum <"$part/sum" || [[ $(cd -- "$part" && checksum) != "$sum" ]]; then
    echo 'the data was cut short or damaged on its way' >&2
    exit 1
  fi
  if [[ $base == "$path" ]]; then
    merge "$part/new" "$base"
  else
    mkdir -- "$part/named" && mv -- "$part/new" "$part/named/${path##*/}" || exit 1
    merge "$part/named" "${base%/}"
  fi
}

make_part() {
  part=$(mktemp -d -- "$1/.jobwright-part.XXXXXXXX") || exit 3
  parts+=("$part")
}

checksum() {
  local name names=() at
  while IFS= read -r -d '' name; do names+=("$name"); done <names
  if ((${#names[@]} == 1)); then
    cksum <"${names[0]}"
  else
    for ((at = 0; at < ${#names[@]}; at += batch_size)); do
      cat -- "${names[@]:at:batch_size}"
    done | cksum
  fi
}

# Moves the content of one folder into another, unless something is in the way of any of it.
# Another upload may make the same new folder at the same moment, so a failure is tried again.
merge() {
  local roots=("$1" "$2") sources folders root errors
  for _ in 1 2 3; do
    sources=() folders=()
    for ((root = 0; root < ${#roots[@]}; root += 2)); do
      plan_moves "${roots[root]}" "${roots[root + 1]}"
    done
    errors=$(move_all 2>&1) && return
  done
  refuse "$errors"
}

plan_moves() {
  local entry target
  for entry in "$1"/*; do
    target=$2/${entry##*/}
    if [[ -d $entry && ! -L $entry ]]; then
      if [[ -d $target && -L $target ]]; then
        # The link may lead to another file system, to which a move is a copy.
        make_part "$target"
        mv -- "$entry" "$part/new" || exit 1
        roots+=("$part/new" "$target")
        continue
      elif [[ -d $target ]]; then
        plan_moves "$entry" "$target"
        continue
      fi
      [[ ! -e $target && ! -L $target ]] || refuse "$target is in the way of a folder; move it away"
    elif [[ -e $target && ! -f $target && ! -L $target ]]; then
      refuse "$target is in the way of a file; move it away"
    fi
    [[ -w $2/ ]] || refuse "$2: Permission denied"
    sources+=("$entry") folders+=("$2")
  done
}

move_all() {
  local at batch=()
  for ((at = 0; at < ${#sources[@]}; at++)); do
    batch+=("${sources[at]}")
    if [[ ${folders[at]} != "${folders[at + 1]-none}" ]] || ((${#batch[@]} == batch_size)); then
      mv -f -- "${batch[@]}" "${folders[at]}/" || return
      batch=()
    fi
  done
}
