# shellcheck shell=bash
# What the client does with a run's folder, apart from queueing. RunFolders adds the call.

# The input holds each directory that the logs need and an empty field, then the files as
# write_files reads them. Prints the folder that holds the run: another one, if the key is taken.
create_run() { # FOLDER [KEY_LINK]
  local directory
  while IFS= read -r -d '' directory && [[ $directory ]]; do mkdir -p -- "$directory" || exit; done
  # Bash reads a pipe byte by byte, and a file much faster.
  if ! { mkdir -p .jobwright && mkdir -m 700 "$1" && cat >"$1/input" && (cd "$1" && write_files <input); }; then
    rm -rf "$1"
    exit 1
  fi
  # Only a whole folder has a record.
  echo "created $(date +%s)" >>"$1/run.new" && rm "$1/input" && mv "$1/run.new" "$1/run" || exit
  if [[ $2 ]] && ! claim_key "$1" "$2"; then
    rm -r "$1"
    find_key "$2"
  else
    print_folder "$1"
  fi
}

print_folder() { # FOLDER
  echo "folder $1 $(grep '^created ' "$1/run")"
}

# Only one submitter can make the link. It holds the folder's name, and leads nowhere.
claim_key() { # FOLDER KEY_LINK
  mkdir -p "${2%/*}" || exit
  [[ ! -L $2 || -e $(readlink "$2")/run ]] || rm -f "$2"
  ln -s "$1" "$2" 2>/dev/null || { [[ -L $2 ]] && return 1; ln -s "$1" "$2" || exit; }
}

find_key() { # KEY_LINK
  if [[ -L $1 && -e $(readlink "$1")/run ]]; then print_folder "$(readlink "$1")"; else echo 'folder none'; fi
}

# Prints the record, after the host's time and the state of the last attempt to queue. An attempt
# that is named here stops after its current step, or never begins.
read_run() { # FOLDER PROGRAM MINUTES [ATTEMPT]
  local last=0 pid='' host='' state=idle
  if [[ $4 ]] && ! ln -s void "$1/attempt.$4" 2>/dev/null; then
    [[ -L $1/attempt.$4 ]] || exit
    true >"$1/attempt.$4.stop"
  fi
  while [[ -L $1/attempt.$((last + 1)) ]]; do ((++last)); done
  ((last == 0)) || read -r pid host <<<"$(readlink "$1/attempt.$last")"
  if [[ $host ]] && ! grep -qx "ended $last" "$1/run"; then
    if [[ $host != "$HOSTNAME" ]]; then
      # Another login node's processes cannot be seen, but each command there has a time limit.
      [[ $(find "$1/run" -mmin "+$3") ]] || state=busy
    elif is_running "$pid" || is_submitting "$1" "$2"; then
      state=busy
    fi
  fi
  echo "run $1 $(date +%s) $last $state"
  head -n "$(($(wc -l <"$1/run")))" "$1/run" # A last line without its end was cut short.
}

# A killed process that nobody has collected still answers to "kill -0".
is_running() { # PID
  kill -0 "$1" 2>/dev/null && [[ $(ps -o stat= -p "$1" 2>/dev/null) != *Z* ]]
}

# A submit program can outlive the shell that started it.
is_submitting() { # FOLDER PROGRAM
  [[ $(ps -A -ww -o args= 2>/dev/null) =~ "$2"[^$'\n']*"$1/" ]]
}

add_to_record() { # FOLDER LINE
  echo "$2" >>"$1/run"
}

print_note() { # FOLDER NAME
  if [[ -e $1/$2 ]]; then echo note && cat "$1/$2" && echo end; else echo none; fi
}

# Prints the records that have a line like "queued 0 HANDLE".
find_handle() { # HANDLE
  printf '%s\0' .jobwright/*/run | xargs -0 grep -slxE -e "queued [0-9]+ ${1//[^[:alnum:]]/.}"
  return 0 # grep fails when there is none.
}

list_runs() {
  local record
  for record in .jobwright/*/run; do
    [[ ! -r $record ]] || read_run "${record%/run}" '' "$1"
  done
}

# Prints the lines that say when each job was queued, each after the path of its record.
list_handles() {
  printf '%s\0' .jobwright/*/run | xargs -0 grep -sHE '^(scheduler|created|queued|array) '
  return 0 # grep fails when there is no record.
}
