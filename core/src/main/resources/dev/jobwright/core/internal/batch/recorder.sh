# shellcheck shell=bash disable=SC2154
# Runs a job's script, and writes the lines that TaskRecord reads. All names begin with jw_, since
# the script inherits any variable that the job was given under the same name.
# The scheduler's code defines:
#   jw_identify       sets jw_number, and jw_task in an array
#   jw_leave STATUS   exits with that status, or with another if the scheduler would act on it
#   jw_stop_cause     after a SIGTERM, prints "time", "deleted" or another limit, if it can tell
#   job_notes         prints what only a running job can learn about itself

jw_note() { # KEY TEXT
  local jw_text=${2//%/%25}
  printf '%s %s\n' "$1" "${jw_text//$'\n'/%0A}" >>"$jw_file"
}
jw_nth() { shift $(($1 + 1)) && echo "$1"; }
jw_is_cancelled() { grep -sqxF "$jw_index" "$jw_record/cancelled"; }
# A job that cannot be recorded does not run, so no record always means that it has not.
jw_begin() { # SCRIPT SECONDS_UNTIL_NEAR_LIMIT
  jw_record=$jw_folder/$1.record
  jw_file=$jw_record/task.$jw_index
  if jw_is_cancelled; then exit 1; fi
  if ! printf 'start %s\nnode %s\nnumber %s\n' "$(date +%s)" "$HOSTNAME" "$jw_number" >|"$jw_file"; then
    echo "The job did not run, since $HOSTNAME cannot write to $jw_record." \
      'Submit it from a directory that the nodes share, and keep that until the job has ended.' >&2
    exit 1
  fi
  if [[ -s $jw_record/first/parts ]] && read -r jw_first <"$jw_record/first/parts"; then
    export JOBWRIGHT_ARRAY_ID=$jw_first
  fi
  trap 'jw_stopped=1' TERM
  trap 'jw_signalled=1' HUP INT QUIT ALRM USR1 USR2 XCPU
  exec 9> >(jw_watch "$2" >/dev/null 2>&1)
}
# The recorder may be killed with the job, so this notes at once what explains that. It ends with its input.
jw_watch() { # SECONDS
  trap '' HUP INT QUIT ALRM USR1 USR2 XCPU
  trap 'jw_note stopped 1; exit' TERM
  if [[ $1 ]]; then
    if (($1 > 0)); then read -rt "$1"; (($? > 128)) || return; fi
    jw_note limit 1
  fi
  read -rt 99999999
}
jw_run() { # SHEBANG COMMENT_LINES INTERPRETER...
  # What the script says before it has opened its logs.
  jw_early=$jw_record/early.$jw_index
  jw_script=$(mktemp "${TMPDIR:-/tmp}/jobwright.XXXXXX" 2>/dev/null) || jw_script=$jw_record/script.$jw_index
  {
    {
      printf '%s\n' "$1" && tail -n +2 "$0" | head -n "$2" &&
        LC_ALL=C sed '1,/^exit # The end of the recorder\.$/d' "$0"
    } >|"$jw_script" &&
      # Bash would report a signal on its own standard error.
      { JOBWRIGHT_RECORD=$jw_file "${@:3}" "$jw_script" 2>&8 8>&- 9>&-; } 8>&2 2>/dev/null
  } 2>|"$jw_early"
  jw_status=$?
  if [[ -s $jw_early ]]; then
    grep -q '^opened ' "$jw_file" || jw_note early "$(tail -n 1 "$jw_early" | tail -c 2000)"
    cat "$jw_early" >&2
  fi
  rm -f "$jw_early"
  if [[ $(grep '^requeue ' "$jw_file") == *1 ]]; then rm -f "$jw_script"; exit "$jw_status"; fi
  if [[ ${jw_signalled-} ]] && jw_is_cancelled; then jw_stopped=1; fi
  [[ ! ${jw_stopped-} ]] || jw_note stopped 1
  jw_note status "$jw_status" || jw_stopped=1
  [[ $jw_status != 0 || ${jw_stopped-} ]] || jw_note succeeded 1
  jw_note end "$(date +%s)"
  if times >|"$jw_script"; then jw_note times "$(tail -n 1 "$jw_script")"; fi
  rm -f "$jw_script"
  [[ ! ${jw_stopped-} ]] || jw_note cause "$(jw_stop_cause 2>/dev/null)"
  job_notes 2>/dev/null 9>&- | while IFS= read -r jw_line; do jw_note note "$jw_line"; done
  [[ $jw_status != 0 || ! ${jw_stopped-} ]] || jw_status=143
  jw_leave "$jw_status"
}
