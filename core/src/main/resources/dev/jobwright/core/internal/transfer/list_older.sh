# shellcheck shell=bash disable=SC2154
# The input has two fields for each path: a file that marks a moment, and the path.
# Prints the number of each path at and below which nothing has changed since that moment.

list_older() {
  local mark asked number=-1 known='' device nanoseconds since found
  while IFS= read -r -d '' mark && IFS= read -r -d '' asked; do
    number=$((number + 1))
    locate "$asked" || continue
    [[ -e $path && -e $mark && ! $path -nt $mark ]] || continue
    if [[ $mark != "$known" ]]; then
      known=''
      device=$(stat -c %d -- "$mark") || continue
      nanoseconds=$(date -r "$mark" +%s%N) || continue
      known=$mark
    fi
    # The same tick counts as later. Another file system may have coarser ticks, or its own clock.
    since=$((nanoseconds - 1))
    [[ $(stat -L -c %d -- "$path") == "$device" ]] || since=$((since - 2000000000))
    since=@${since:0:-9}.${since: -9}
    # By ctime, since cp -p and tar keep old mtimes. A link may be new, or what it leads to.
    found=$(find "$path" -maxdepth 0 -newerct "$since" && find -H "$path" -newerct "$since" -print -quit) || continue
    [[ $found ]] || echo "$number"
  done
}
