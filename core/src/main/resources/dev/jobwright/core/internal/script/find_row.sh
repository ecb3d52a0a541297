# shellcheck shell=bash disable=SC2034
# Reads one row of a large table. RowTable writes the table, and row-look-up.ftl adds the call.

# The table ends its file: a line for each row, then one of 12 bytes for each, which says how far
# from the end the row begins. So a task reads only two lines. Sets "jobwright_row".
find_row() { # FILE INDEX ROWS
  local line='' start='^#0*([1-9][0-9]*)$'
  if [[ $2 =~ ^[0-9]+$ ]] && (($2 < $3)); then
    line=$(tail -c "$((($3 - $2) * 12))" -- "$1" 2>/dev/null | head -n 1 || true)
  fi
  if [[ $line =~ $start ]]; then
    line=$(tail -c "${BASH_REMATCH[1]}" -- "$1" 2>/dev/null | head -n 1 || true)
  fi
  if [[ $line != "#$2 "* ]]; then
    echo "Row $2 is not in $1, or that file cannot be read, or its end has been changed." >&2
    return 1
  fi
  eval "jobwright_row=(${line#* })"
}
