# shellcheck shell=bash
# Writes files into the current directory. Its input has three fields for each: "file" or "program",
# the name and the text. The field "end" follows, so that input which was cut short is noticed.

write_files() {
  local LC_ALL=C kind name text count=0 programs=()
  while IFS= read -r -d '' kind && [[ $kind != end ]]; do
    { IFS= read -r -d '' name && IFS= read -r -d '' text; } || break
    printf %s "$text" >"./$name" || return
    [[ $kind != program ]] || programs+=("./$name")
    ((++count % 1000)) || echo "wrote $count"
  done
  [[ $kind == end ]] || { echo 'The files arrived only in part.' >&2; return 1; }
  ((${#programs[@]} == 0)) || printf '%s\0' "${programs[@]}" | xargs -0 chmod +x
}
