# shellcheck shell=bash disable=SC2154
# Follows find_records, which sets "records". The input has two fields for each ended submission: its
# number, and its run's folder. The file "last" stays, so that no number is given again.

remove_records() {
  local number origin
  while IFS= read -r -d '' number && IFS= read -r -d '' origin; do
    [[ $(cat "$records/$number/origin" 2>/dev/null) != "$origin" ]] || rm -rf -- "${records:?}/$number" || exit
  done
}
