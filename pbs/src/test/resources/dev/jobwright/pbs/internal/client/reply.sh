# shellcheck shell=bash
# Stands in for each of PBS's commands. See Replies.

echo "${0##*/} $*" >>"${0%/*}/calls"
call=$0
for word; do
  case ${0##*/}$word in qstat--version | qstat-x | qstat-B | qstat-Q) call=$0$word ;; esac
done
[[ -e $call.status ]] || exit 0
cat "$call.out"
cat "$call.err" >&2
exit "$(<"$call.status")"
