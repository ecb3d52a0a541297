# shellcheck shell=bash disable=SC2034
# One attempt to queue some steps of a run. The input has two fields for each: its number, and a
# command that queues it and sets "handle". Later commands read "ids".
# The record says "trying" before a command starts, so that after any crash at most one step is in
# doubt. A signal, or a client that is gone, ends the attempt only between two steps.

queue_steps() { # FOLDER ATTEMPT
  local step command status stopped='' record=$PWD/$1/run owner="${BASHPID:-$$} $HOSTNAME"
  ids=()
  trap 'stopped=1' HUP TERM PIPE
  # Only one client can make this link, so two never queue at once, nor one from an old reading.
  if ! ln -s "$owner" "$1/attempt.$2"; then
    [[ -L $1/attempt.$2 ]] && echo taken
    return
  fi
  # Bash reads a pipe byte by byte, and a file much faster.
  cat >"$1/steps.$2" || return
  echo "attempt $2 $(date +%s)" >>"$record" || return
  while [[ ! $stopped && ! -e $1/attempt.$2.stop ]] && IFS= read -r -d '' step && IFS= read -r -d '' command; do
    echo "trying $step $2" >>"$record" || break
    handle=
    eval "$command" </dev/null
    status=$?
    if ((status != 0)); then
      echo "failed $step $status"
      break
    fi
    ids[step]=${handle%@*}
    echo "queued $step $handle" >>"$record" || break
    echo "queued $step $handle" || break
  done <"$1/steps.$2"
  rm "$1/steps.$2"
  echo "ended $2" >>"$record"
}
