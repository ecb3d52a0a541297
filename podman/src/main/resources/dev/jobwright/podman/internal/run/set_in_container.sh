# shellcheck shell=bash
# An --env-file keeps values out of the process list, and out of the engine's own environment. It
# takes only single lines of up to 64 KiB. Another value goes by its name, unless the engine or the
# step's command could read that variable. sudo closes descriptors, and drops variables.
# shellcheck disable=SC2154 # The watchdog sets container_engine.

# Makes container_env the options that set these variables. A pattern passes the node's in.
set_in_container() { # [PATTERN]... NAME=VALUE...
  local _pair _name _lines='' _of_engine='^(LD_|XDG_|_?CONTAINER|DOCKER_|PODMAN_|TMPDIR$)|_(PROXY|proxy)$'
  container_env=()
  for _pair; do
    _name=${_pair%%=*}
    if [[ ${container_engine[0]##*/} == sudo ]]; then
      container_env+=("--env=$_pair")
    elif [[ $_pair != *[$'\r\n']* ]] && ((${#_pair} < 16000)); then
      _lines+=$_pair$'\n'
    elif [[ $_name =~ $_of_engine || ${!_name-${_pair#*=}} != "${_pair#*=}" ]]; then
      container_env+=("--env=$_pair")
    else
      export "${_pair?}"
      container_env+=("--env=$_name")
    fi
  done
  [[ ! $_lines ]] || { exec 8<<<"$_lines" && container_env+=(--env-file=/dev/fd/8); }
}
