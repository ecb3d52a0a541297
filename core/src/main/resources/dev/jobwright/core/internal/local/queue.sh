# shellcheck shell=bash disable=SC2154
# Lists, holds and follows local jobs. It needs the functions of records.sh.

# Prints a line for each submission that may not have ended: its number, its run's folder, and
# its jobs' encoded names if it has them. The line "end" comes last.
list_submissions() {
  local origin names
  for folder in "$records"/[1-9]*; do
    [[ -e $folder/pid && ${folder##*/} != *[!0-9]* ]] || continue
    find_state
    [[ $state != ended && $state != missing ]] || continue
    origin='' names=''
    { read -r origin <"$folder/origin"; read -r names <"$folder/names"; } 2>/dev/null
    echo "${folder##*/} ${origin:--} $names"
  done
  echo end
}

# The input is that of cancel_tasks. The supervisor removes the list once it has recorded the change.
change_holds() { # hold|release
  local number lines status=0 list=$1.$$.$RANDOM
  while IFS= read -r -d '' number && IFS= read -r -d '' lines; do
    folder=$records/$number
    find_state
    if [[ $state == alive ]] && ! grep -q apply_to_listed "$folder/supervisor.sh"; then
      [[ $1 == release ]] || { echo "job $number was started by an earlier Jobwright, which cannot hold" >&2; status=1; }
    elif [[ $state == alive ]]; then
      echo "$lines" >"$folder/$list" || return
      echo "$1 $list" | tell_supervisor
      while [[ -e $folder/$list ]] && find_state && [[ $state == alive ]]; do sleep 0.05; done
      rm -f "$folder/$list"
    elif [[ $state == on* ]]; then
      echo "job $number was started $state; $1 it there" >&2
      status=1
    elif [[ $state == unclear ]]; then
      echo "the record in $folder is damaged or cannot be read" >&2
      status=1
    fi
  done
  return "$status"
}

# Prints all that the status and the logs of a job, or of one of its tasks, depend on.
print_job_state() { # NUMBER JOB INDEX|-
  local file
  folder=$records/$1
  find_state
  echo "$state"
  grep -n -E "^(abandoned|(note )?$2 ${3/-/[^ ]*} )" "$folder/events"
  for file in "$folder/$2".${3/-/*}.{out,stdout,stderr}; do
    [[ ! -s $file ]] || echo "${file##*/}"
  done
}
