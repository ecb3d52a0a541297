# shellcheck shell=bash
# Sends a download. The input is its paths, and then an empty field. The output is:
#   - for each path its name in the archives, or nothing if it is missing, and a NUL;
#   - tar's listing if the argument is "list", and an empty line;
#   - the archives, and a block of "end" and their cksum.

pack() {
  local asked path names=() files=() folders=() sum='' status
  need_gnu_tar
  while IFS= read -r -d '' asked && [[ $asked ]]; do
    if ! locate "$asked" || [[ ! -f $path && ! -d $path ]]; then
      path=
    elif [[ -d $path ]]; then
      folders+=("$path/.")
    else
      files+=("$path")
    fi
    names+=("$path")
  done
  printf '%s\0' "${names[@]}"
  [[ $1 != list ]] || archives -f /dev/null -vv --quoting-style=escape 2>/dev/null
  echo
  # A second pass beside the first takes a fifth of the CPU time that tee would.
  exec 4< <({ archives -f - | cksum; } 2>/dev/null)
  archives -f -
  status=$?
  ((status != 0)) || read -r sum <&4
  printf '%-512s' "end $sum"
  # tar gives 1 if a file changed while it was read, which may pass.
  ((status != 2)) || exit 3
  return "$status"
}

# A link that was asked for by name is followed: a file's by -h, a folder's by the dot after it.
archives() {
  ((${#files[@]} == 0)) || printf '%s\0' "${files[@]}" | archive -h "$@" || return
  ((${#folders[@]} == 0)) || printf '%s\0' "${folders[@]}" | archive "$@"
}

archive() {
  tar -c "$@" -b 128 -P --format=gnu --numeric-owner --hard-dereference --no-unquote --null -T -
}
