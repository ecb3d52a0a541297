# shellcheck shell=bash
# An engine writes a container's variables to its database and to config.json. A named pipe keeps
# them off the disk: unpack_variables.sh reads it. The image's user may be any, so all can read the
# pipe, but only through the mount. The writer closes all descriptors, since mpirun waits for that.
# shellcheck disable=SC2154 # pack_variables sets it.

# Mounts a pipe that gives these variables once, and takes them from the engine's environment.
pipe_secrets() { # NAME...
  case $- in *x*) set +x; pipe_secrets "$@"; set -x; return ;; esac
  pack_variables "$@"
  export -n "${@?}"
  local _shell=${BASHPID:-$(exec sh -c 'echo "$PPID"')} _folder=/tmp
  [[ ! -w ${TMPDIR-} || $TMPDIR != /* || $TMPDIR == *:* ]] || _folder=$TMPDIR
  _folder=$(mktemp -d "$_folder/jobwright.XXXXXX") && mkfifo -m 644 "$_folder/pipe" || exit
  container_options+=("--volume=$_folder/pipe:/.jobwright-secrets:z")
  (
    set +e
    trap '' HUP INT QUIT TERM USR1 USR2
    for fd in /dev/fd/*; do fd=${fd##*/}; ((fd < 3)) || eval "exec $fd>&-"; done
    { printf '%s\n' "$packed_variables" >"$_folder/pipe"; rm -r "$_folder"; } &
    while [[ -d $_folder ]] && kill -0 "$_shell"; do sleep 1; done
    [[ ! -d $_folder ]] || { kill -KILL $!; rm -r "$_folder"; }
  ) </dev/null &>/dev/null & disown
}
