# shellcheck shell=bash
# What the local scheduler's client does on the host. LocalControl and LocalQueue add the calls.

# Sets "records", which holds one numbered directory for each submission.
find_records() { # [DIRECTORY]
  if (($# == 0)); then records=${XDG_STATE_HOME:-${HOME:-$(cd ~ && pwd)}/.local/state}/jobwright/local
  elif [[ $1 == /* ]]; then records=$1
  else records=$PWD/$1
  fi
}

# A job inherits the submitter's variables, and one may have the name of one of ours, such as "index".
# So those in lower case travel under another name, until the supervisor starts a task.
keep_variables() {
  local JOBWRIGHT_NAME
  for JOBWRIGHT_NAME in $(compgen -e 2>/dev/null); do
    [[ $JOBWRIGHT_NAME == *[[:upper:]]* ]] || export "JOBWRIGHT_KEPT_$JOBWRIGHT_NAME=${!JOBWRIGHT_NAME}"
  done
}

# Goes to where the .jobwright of the job's directory is. That is with the records, under the
# directory's own path, if the directory cannot take one or is to be left alone.
enter_runs_directory() { # [aside]
  job_directory=$PWD
  if [[ $1 || ! ( -w .jobwright || ( -w . && ! -e .jobwright ) ) ]]; then
    (umask 077 && mkdir -p -- "$records/runs$PWD") && cd -- "$records/runs$PWD" || exit
  fi
}

# Starts a run under a new number, and sets "handle" to it. The supervisor gets its own copy of the
# files, since a job may well tidy its directory.
# shellcheck disable=SC2034
start_submission() { # RUN_FOLDER
  find_claim "$1" || return
  handle=$(
    create_submission
    cp -R "$1/." "$folder" && cd -- "$job_directory" || exit
    rm -f "$folder"/{run,attempt.*,start.*}
    echo "$1" >"$folder/origin" || exit
    start_supervisor
    echo "$number"
  )
}

# Prints the folder of the run that has this number, if any has.
print_origin() { # NUMBER
  [[ ! -e $records/$1/origin ]] || cat "$records/$1/origin"
}

# Sets "claim" to the link that decides whether the run's latest attempt starts any job.
find_claim() { # RUN_FOLDER
  claim=$(grep '^trying ' "$1/run") || return
  claim=$PWD/$1/start.${claim##* }
}

# Prints "started NUMBER" or "started none". A supervisor may still be on its way when its submitter
# has been killed. Only one of us can make the link, so "none" stays true.
find_submission() { # RUN_FOLDER
  find_claim "$1" || exit
  ln -s none "$claim" 2>/dev/null || [[ -L $claim ]] || ln -s none "$claim" || exit
  echo "started $(readlink "$claim")"
}

# Sets "number" and "folder". Only one mkdir can succeed, so two submitters never share a number.
create_submission() {
  (umask 077 && mkdir -p -- "$records") || exit
  number=$(cat "$records/last" 2>/dev/null) && [[ $number =~ ^[1-9][0-9]*$ ]] || number=0
  until folder=$records/$((++number)); mkdir -- "$folder" 2>/dev/null; do
    [[ -e $folder ]] || mkdir -- "$folder" || exit
  done
  echo "$number" >"$records/last"
}

# Returns once the supervisor listens on its inbox: it then closes its output, which ends the $(...).
start_supervisor() {
  mkfifo "$folder/inbox" "$folder/lifeline" || exit
  trouble=$(
    if setsid -f true 2>/dev/null; then
      setsid -f bash -p "$folder/supervisor.sh" "$folder" "$claim" 2>&1
    else
      set -m
      nohup bash -p "$folder/supervisor.sh" "$folder" "$claim" 2>&1 &
    fi
  )
  # The first job may have removed the link already. The log is opened only after it was made.
  [[ -e $folder/supervisor.log ]] || { echo "$trouble" >&2; exit 1; }
}

# Sets "state" to what is known of the supervisor of the submission in "folder": alive; ending (it is
# dead, and some of its tasks are not); ended; "on HOST"; missing (no such submission); or unclear.
find_state() {
  local pid host process
  state=unclear
  if [[ ! -d $folder ]]; then
    [[ $(LC_ALL=C ls -d -- "$folder/" 2>&1) != *'No such file'* ]] || state=missing
  elif ! { read -r pid host <"$folder/pid"; } 2>/dev/null || [[ ! $pid =~ ^[1-9][0-9]*$ || ! $host ]]; then
    return
  elif [[ $host != "$HOSTNAME" ]]; then
    state="on $host"
  elif is_supervisor "$pid"; then
    state=alive
  else
    state=ended
    # A supervisor that has seen its last task end removes the lifeline.
    [[ -p $folder/lifeline ]] || return 0
    for process in /proc/[0-9]*; do
      [[ ! $process/fd/4 -ef $folder/lifeline ]] || state=ending
    done
  fi
}

# The number may have gone to another process, even to another supervisor.
is_supervisor() { # PID
  local arguments
  kill -0 "$1" 2>/dev/null || return
  if [[ -e /proc/$1/fd/3 && -p $folder/inbox ]]; then
    [[ /proc/$1/fd/3 -ef $folder/inbox ]]
  elif arguments=$({ tr '\0' ' ' <"/proc/$1/cmdline" || ps -ww -o args= -p "$1"; } 2>/dev/null); then
    [[ $arguments == *"/${folder##*/}/supervisor.sh "* ]]
  fi
}

# For each number on its input, prints a line with the state, then the events, then a closing line.
# The state comes first: if the supervisor has ended by then, the events are complete.
print_records() { # MARK
  local number
  while IFS= read -r -d '' number; do
    folder=$records/$number
    find_state
    echo "$1 $number $state"
    [[ $state == missing ]] || cat "$folder/events" 2>/dev/null || echo unreadable
    echo "$1 $number"
  done
}

# The input has two fields for each submission: its number, and lines for apply_to_listed.
cancel_tasks() {
  local number lines status=0 list=cancel.$$.$RANDOM
  while IFS= read -r -d '' number && IFS= read -r -d '' lines; do
    folder=$records/$number
    find_state
    case $state in
      alive)
        if [[ ! -e $folder/guard.sh ]]; then cancel_one_by_one <<<"$lines" | tell_supervisor
        elif echo "$lines" >"$folder/$list"; then echo "cancel_listed $list" | tell_supervisor
        else status=1
        fi
        ;;
      ending) bash -p "$folder/guard.sh" "$folder" late </dev/null >/dev/null 2>&1 4<>"$folder/lifeline" & ;;
      on*) echo "job $number was started $state; cancel it there" >&2; status=1 ;;
      unclear) echo "the record in $folder is damaged or cannot be read" >&2; status=1 ;;
    esac
  done
  return "$status"
}

# For a supervisor that an earlier release has started.
cancel_one_by_one() {
  local job indices index
  while read -r job indices; do
    for index in $indices; do echo "cancel $job $index"; done
  done
}

# Sends each line of its input in one write, so that it cannot mix with other messages.
# The pipe is first opened for reading, so that opening it for writing cannot block.
# shellcheck disable=SC2094
tell_supervisor() {
  (exec 4<>"$folder/inbox" 3>"$folder/inbox" 4<&-; while read -r line; do echo "$line" >&3; done) || :
}

# For each index on its input, prints three fields for each log: the index, what it holds, and its
# path. A task writes to its .out file until it opens a log of its own, whose path it then notes in
# its .stdout or .stderr file. The field "end" comes last.
print_logs() { # NUMBER JOB
  local index task path
  while IFS= read -r -d '' index; do
    task=$records/$1/$2.$index
    if [[ -s $task.stdout ]] && IFS= read -r -d '' path <"$task.stdout"; then
      [[ ! -s $task.out ]] || printf '%s\0' "$index" stdout "$task.out"
    else
      path=$task.out
    fi
    printf '%s\0' "$index" stdout "$path"
    if [[ -s $task.stderr ]] && IFS= read -r -d '' path <"$task.stderr"; then
      printf '%s\0' "$index" stderr "$path"
    fi
  done
  printf 'end\0'
}
