# shellcheck shell=bash disable=SC2154
# The input has three fields for each path: a kind, the path, and a file's size or a link's target.
# Prints the number of each one that is there as described, with the SHA-256 of a file.

compare() {
  local kind asked detail path number=-1 numbers=() paths=() sizes=()
  while IFS= read -r -d '' kind && IFS= read -r -d '' asked && IFS= read -r -d '' detail; do
    number=$((number + 1))
    locate "$asked" || continue
    case $kind in
      ANY) [[ ! -e $path ]] || echo "$number -" ;;
      FOLDER) [[ ! -d $path ]] || echo "$number -" ;;
      LINK) [[ ! -L $path || $(readlink -- "$path") != "$detail" ]] || echo "$number -" ;;
      *)
        [[ -f $path && -r $path && ($kind == FILE || -x $path) ]] || continue
        numbers+=("$number") paths+=("$path") sizes+=("$detail")
        ((${#paths[@]} < batch_size)) || print_digests
        ;;
    esac
  done
  print_digests
}

# A file that cannot be read would shift the lines, so its whole batch counts as changed.
print_digests() {
  local at found same=() same_paths=() lines
  if ((${#paths[@]})) && lines=$(stat -L -c %s -- "${paths[@]}"); then
    at=0
    for found in $lines; do
      [[ $found != "${sizes[at]}" ]] || same+=("${numbers[at]}") same_paths+=("${paths[at]}")
      at=$((at + 1))
    done
  fi
  if ((${#same[@]})) && lines=$(sha256sum -- "${same_paths[@]}"); then
    at=0
    while read -r found _; do
      echo "${same[at]} ${found#\\}"
      at=$((at + 1))
    done <<<"$lines"
  fi
  numbers=() paths=() sizes=()
}
