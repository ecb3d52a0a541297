# shellcheck shell=bash
# For passEnv. Only the task knows which variables are set, and whether a value needs the image's
# shell. The cases are those of ExecLine.passesThroughEngine.
# shellcheck disable=SC2034,SC2154 # The engine's command reads the one; pack_variables sets the other.

# Has the engine set those of these variables that are set here, whatever the image sets.
pass_named() { # ENGINE 'EXCEPTION...' NAME|PREFIX*...
  case $- in *x*) set +x; pass_named "$@"; set -x; return ;; esac
  local _word _name _plain='^[[:alnum:]_ ./:=,+@%-]*$'
  local _never='^(E?UID|IFS|OPTIND|PS1|PWD|(APPTAINER|SINGULARITY)ENV_.*)$'
  local _reserved='^(HOME|GID|PROMPT_COMMAND|(AP|PRE)PEND_PATH|(APPTAINER|SINGULARITY|SING_USER).*)$'
  unpacker=()
  for _word in "${@:3}"; do
    for _name in $(compgen -e -- "${_word%\*}"); do
      [[ ($_word == *\* || $_name == "$_word") && " $2 " != *" $_name "* && ! $_name =~ $_never ]] || continue
      if [[ ! $_name =~ $_reserved && ${!_name} != *$'\r\n'* &&
        ($1 == APPTAINER || $_name == LD_LIBRARY_PATH || ${!_name} =~ $_plain) ]]; then
        export "$1ENV_$_name=${!_name}"
      else
        pack_variables "$_name"
        export "$1ENV_JOBWRIGHT_VARIABLES=$packed_variables"
        unpacker=(/bin/sh -c "$(unpack_variables)" sh)
      fi
    done
  done
}
