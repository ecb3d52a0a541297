# shellcheck shell=bash
# The input has two fields for each file: its kind, and its path, in which a leading ~/ means the
# home directory. Prints the number and the problem of each file that a job could not use.

look_for_files() {
  local LC_ALL=C kind path line number=0
  # An argument may end in a carriage return, unless it is the program that env looks for.
  local crlf=$'^#! *([^ ]*/env +)?[^ ]*\r$'
  while IFS= read -r -d '' kind && IFS= read -r -d '' path; do
    [[ $path != \~/* ]] || path=$HOME/${path:2}
    if [[ ! -e $path ]]; then
      echo "$number MISSING"
    elif [[ $kind == SECRET && (-d $path || ! -r $path) ]]; then
      echo "$number UNREADABLE"
    elif [[ $kind == SECRET && -f $path ]]; then
      LC_ALL=C grep -q $'[^[:space:]\357\273\277]' <"$path" || echo "$number EMPTY"
    elif [[ $kind == PROGRAM && (! -f $path || ! -x $path) ]]; then
      echo "$number NOT_EXECUTABLE"
    elif [[ $kind == PROGRAM && -r $path ]]; then
      IFS= read -r -n 256 line <"$path"
      [[ ! $line =~ $crlf ]] || echo "$number CRLF"
    fi
    number=$((number + 1))
  done
}
