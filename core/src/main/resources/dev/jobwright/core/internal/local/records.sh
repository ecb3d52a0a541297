# shellcheck shell=bash
# What the local scheduler's client does on the host. LocalControl and LocalQueue add the calls.

# Sets "records", which holds one numbered directory for each submission.
find_records() { # [DIRECTORY]
  if (($# == 0)); then records=${XDG_STATE_HOME:-${HOME:-$(cd ~ && pwd)}/.local/state}/jobwright/local
  elif [[ $1 == /* ]]; then records=$1
  else records=$PWD/$1
  fi
}

# Runs one of the functions below, with "folder" set to the submission's directory.
in_submission() { # NUMBER FUNCTION [ARGUMENT...]
  folder=$records/$1
  "${@:2}"
}

# A job may run from a directory that cannot take a .jobwright. Its run is then kept with the records.
enter_runs_directory() {
  job_directory=$PWD
  [[ -w .jobwright || ( -w . && ! -e .jobwright ) ]] || { (umask 077 && mkdir -p -- "$records") && cd -- "$records"; } || exit
}

# Starts a run under a new number, and sets "handle" to it. The supervisor gets its own copy of the
# files, since a job may well tidy its directory.
# shellcheck disable=SC2034
start_submission() { # RUN_FOLDER
  handle=$(
    create_submission
    echo "$number $folder" >"$1/number" && cp -R "$1/." "$folder" && cd -- "$job_directory" || exit
    rm "$folder"/{run,number,attempt.*}
    start_supervisor
    echo "$number"
  )
}

# Prints the number of a run, if its supervisor was started.
find_submission() { # RUN_FOLDER
  { read -r number folder <"$1/number"; } 2>/dev/null || return 0
  [[ ! -s $folder/pid ]] || echo "$number"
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
  mkfifo "$folder/inbox" || exit
  trouble=$(
    if setsid -f true 2>/dev/null; then
      setsid -f bash -p "$folder/supervisor.sh" "$folder" 2>&1
    else
      set -m
      nohup bash -p "$folder/supervisor.sh" "$folder" 2>&1 &
    fi
  )
  [[ -s $folder/pid ]] || { echo "$trouble" >&2; exit 1; }
}

# Prints "alive", "ended", or "on HOST" if the supervisor was started on another machine.
supervisor_state() {
  local pid host
  { read -r pid host <"$folder/pid"; } 2>/dev/null || { echo ended; return; }
  if [[ $host != "$HOSTNAME" ]]; then echo "on $host"
  elif ! kill -0 "$pid" 2>/dev/null; then echo ended
  elif [[ -e /proc/$pid/cmdline ]] && ! grep -qaF /supervisor.sh "/proc/$pid/cmdline"; then echo ended
  else echo alive
  fi
}

# Prints what LocalRecord reads, and a NUL. The state comes first: if the supervisor has ended by
# then, the events are complete.
print_record() {
  supervisor_state
  [[ ! -e $folder/events ]] || cat "$folder/events" || exit
  printf '\0'
}

# Sends each argument to the supervisor in one write, so that it cannot mix with other messages.
# The pipe is first opened for reading, so that opening it for writing cannot block.
# shellcheck disable=SC2094
tell_supervisor() { # MESSAGE...
  case $(supervisor_state) in
    alive) (exec 4<>"$folder/inbox" 3>"$folder/inbox" 4<&-; for line; do echo "$line" >&3; done) || : ;;
    on*) echo "job ${folder##*/} was started $(supervisor_state); cancel it there" >&2; exit 1 ;;
  esac
}

# Prints paths, each ended by a NUL. A task writes to its .out file until it opens a log of its own,
# whose path it then notes in its .stdout or .stderr file.
print_log_paths() { # stdout|stderr JOB INDEX...
  local index task
  for index in "${@:3}"; do
    task=$folder/$2.$index
    [[ $1 != stdout ]] || printf '%s\0' "$task.out"
    [[ ! -e $task.$1 ]] || cat "$task.$1"
  done
}
