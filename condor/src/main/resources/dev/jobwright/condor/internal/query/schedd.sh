# shellcheck shell=bash
# Which schedd HTCondor's tools talk to.

# Prints the schedd that the configuration or the environment names, after a label.
configured_schedd() {
  local name address_file
  name=$(setting SCHEDD_HOST) || return
  if [[ -z $name ]]; then
    name=$(setting SCHEDD_NAME) || return
    # On a machine that runs a schedd, this setting is usually just what that one is called.
    if [[ $name && ${_condor_SCHEDD_NAME:-$_CONDOR_SCHEDD_NAME} != *@* ]]; then
      address_file=$(setting SCHEDD_ADDRESS_FILE) || return
      [[ ! -e $address_file ]] || name=''
    fi
  fi
  echo "schedd=$name"
}

# condor_config_val exits 1 for a setting that is not defined. Without it, the environment tells.
setting() { # NAME
  local lower=_condor_$1 upper=_CONDOR_$1
  condor_config_val "$1" 2>/dev/null
  case $? in
    0 | 1) ;;
    127) echo "${!lower:-${!upper}}" ;;
    *) return 1 ;;
  esac
}

# Overrules those settings; an empty name is this machine's schedd. A tool takes the schedd that
# SCHEDD_NAME names for this machine's, even after -name. condor_submit_dag has no -name.
use_schedd() { # NAME
  unset _condor_SCHEDD_NAME _CONDOR_SCHEDD_NAME _condor_SCHEDD_HOST
  export _CONDOR_SCHEDD_HOST=$1
}
