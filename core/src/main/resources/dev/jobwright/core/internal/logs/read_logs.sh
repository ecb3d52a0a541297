# shellcheck shell=bash
# Prints the end of each log whose path is on its input, until so many bytes are printed in all.
# After each comes a line with the mark and the number of bytes left out, or why there are none.

read_logs() { # MARK BYTES
  local LC_ALL=C left=$2 log size
  while IFS= read -r -d '' log; do
    if [[ ! -e $log ]]; then echo "$1 missing"
    elif [[ ! -f $log || ! -s $log ]]; then echo "$1 0" # Such as /dev/null.
    elif [[ ! -r $log ]]; then echo "$1 unreadable"
    else
      size=$(($(wc -c <"$log")))
      tail -c "$left" <"$log" || return
      echo "$1 $((size > left ? size - left : 0))"
      left=$((size > left ? 0 : left - size))
    fi
  done
}
