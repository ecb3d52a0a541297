# shellcheck shell=bash
# Without -notify, qdel and the time limit kill a job at once. With it, its process group first gets USR2, and
# USR1 before a suspension. Both would kill most programs, so start.ftl has them ignored.
# USR1 also says that s_rt has passed, and a node is not told of that limit. A suspension is known by the CONT
# that ends it. A site's own suspend_method may send none, and then USR1 is let pass.

watch_notices() { # HEEDS_USR1
  local notice due=
  notice=$(awk -F= '$1 == "notify" { seconds = $2 } $1 == "suspend_method" && tolower($2) != "none" { own = 1 }
    END { if (!own) print seconds }' "$SGE_JOB_SPOOL_DIR/config" 2>/dev/null)
  trap '' USR1 XCPU
  trap 'kill -s TERM 0' USR2
  trap 'due=' CONT
  [[ -z $1 || $notice != [1-9]* ]] || trap 'due=${due:-$((SECONDS + notice + 3))}' USR1
  while kill -0 $$ 2>/dev/null; do
    if [[ $due ]] && ((SECONDS >= due)) && sleep 1 && [[ $due ]]; then
      echo 'The job is ended, since it got USR1 and no suspension followed. That is how s_rt is announced.' >&2
      kill -s TERM 0
    fi
    sleep 5 2>/dev/null &
    wait $!
  done
}
