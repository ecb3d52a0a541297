# shellcheck shell=sh
# Only builtins see the value, and "set -x" is off while they do. A file is read as text: without a
# byte-order mark, a carriage return at the end of a line, or the last line breaks.

# Exports the text of the file $2 as $1.
read_secret() {
  case $- in *x*) set +x; read_secret "$@"; set -x; return ;; esac
  if [ ! -r "$2" ] || [ -d "$2" ]; then
    printf 'secrets.%s: %s is not a readable file on %s; put the secret there, or correct the path\n' \
      "$1" "$2" "$(uname -n)" >&2
    exit 1
  fi
  set -- "$1" "$2" "$(
    LC_ALL=C _cr=$(printf '\r') _mark=$(printf '\357\273\277')
    while IFS= read -r _line || [ "$_line" ]; do
      _line=${_line#"$_mark"} _mark=''
      printf '%s\n' "${_line%"$_cr"}"
    done <"$2"
  )"
  case $3 in
    "$(printf '\377\376')"* | "$(printf '\376\377')"*) set -- "$1" "$2" 'is in UTF-16; save it as UTF-8' ;;
    *[![:space:]]*) export "$1=$3" && return ;;
    *) set -- "$1" "$2" 'is empty; put the secret into it' ;;
  esac
  printf 'secrets.%s: %s %s\n' "$@" >&2
  exit 1
}
