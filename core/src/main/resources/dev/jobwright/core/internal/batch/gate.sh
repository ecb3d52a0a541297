# shellcheck shell=bash disable=SC2154
# Skips a job unless its parents, which have all left the queue, ended as it needs. One that has not
# recorded a success has failed, or was cancelled or skipped. This follows recorder.sh.

jw_await_job() { # OUTCOME NAME [SCRIPT TASKS]...
  local jw_on=$1 jw_name=$2 jw_end=success jw_count
  shift 2
  while (($# > 0)); do
    if [[ ! -e $jw_folder/$1.record/succeeded ]]; then
      jw_look_at "$1"
      jw_count=$(find "$jw_folder/$1.record/" -name 'task.*' -exec grep -lx 'succeeded 1' {} + |
        grep -c '/task\.[^./]*$')
      ((jw_count == $2)) || { jw_end=failure; break; }
      true >>"$jw_folder/$1.record/succeeded" # Spares the other tasks the count.
    fi
    shift 2
  done
  jw_require "$jw_on" "$jw_end" "$jw_name"
}
jw_await_task() { # OUTCOME NAME SCRIPT all|INDICES
  local jw_end=failure
  [[ $4 == all || " $4 " == *" $jw_index "* ]] || return 0
  jw_look_at "$3"
  if grep -sqx 'succeeded 1' "$jw_folder/$3.record/task.$jw_index"; then jw_end=success; fi
  jw_require "$1" "$jw_end" "task $jw_index of $2"
}
# Changing a folder makes a network file system drop what it has cached of it.
jw_look_at() { # SCRIPT
  local jw_look=$jw_folder/$1.record/look.$HOSTNAME.$$
  true >|"$jw_look" && rm -f "$jw_look"
}
jw_require() { # AWAITED ACTUAL NAME
  [[ $1 != "$2" ]] || return 0
  if [[ $1 == success ]]; then jw_note skipped "$3 did not succeed"; else jw_note skipped "$3 did not fail"; fi
  exit 1
}
