# shellcheck shell=bash
# When a plain job is deleted before it runs, PBS leaves the jobs that wait for it held for ever. If
# it waited for a job itself, PBS deletes them all, clean-ups too. An array's are treated properly.

# qdel gets one id at a time, since OpenPBS 23.06 can crash on a list with an unknown one.
delete_job() { # ID
  local text list lists=() child children doomed=()
  if [[ $1 != *\[* ]] && text=$(qstat -f -w "$1" 2>/dev/null) && [[ $text == *'job_state = '[QHW]* ]]; then
    IFS=, read -ra lists <<<"$(sed -n 's/^    depend = //p' <<<"$text")"
  fi
  for list in "${lists[@]}"; do
    [[ $list == before* ]] || continue
    # The list keeps jobs that are gone.
    IFS=: read -ra children <<<"${list#*:}"
    for child in $(qstat -f -w "${children[@]%%@*}" 2>/dev/null | sed -n 's/^Job Id: //p'); do
      case ${list%%:*} in
        beforeok) doomed+=("$child") ;;
        beforeany | beforenotok) make_fail "$1" "$text"; return ;;
      esac
    done
  done
  qdel "$1" || return
  for child in "${doomed[@]}"; do qdel "$child" 2>/dev/null || true; done
}

# Nobody can take a job's last dependency away. So a job that a clean-up or a handler waits for keeps
# its place, and fails at once when its turn comes. It asks for little, if the site allows that.
make_fail() { # ID ATTRIBUTES
  qalter -S /bin/false -m n -R oe "$1" || return
  qalter -l select=1:ncpus=1 -l place=free "$1" 2>/dev/null || true
  qalter -l walltime=00:05:00 "$1" 2>/dev/null || true
  [[ $2 != *' Execution_Time = '* ]] || qalter -a "$(date +%Y%m%d%H%M.%S)" "$1" || return
  [[ ! $2 =~ Hold_Types\ =\ [a-z]*u ]] || qrls "$1"
}
