# shellcheck shell=bash disable=SC2154
# Prints the path of each file and link below the folders in the input, each with a NUL.

list_files() { # MOST_BYTES
  local asked
  while IFS= read -r -d '' asked; do
    if locate "$asked" && [[ -d $path ]]; then
      find -H "$path" -name '.jobwright*' -prune -o ! -type d -print0 2>/dev/null
    fi
  done | head -c "$1"
  cat >/dev/null
}
