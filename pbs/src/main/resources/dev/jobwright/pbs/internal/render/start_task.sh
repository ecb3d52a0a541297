# shellcheck shell=bash
# pbsdsh exits with 0 whatever its task does. PBS's programs need not be on a job's PATH.

# Runs a program on one of the job's nodes, under PBS's control.
# shellcheck disable=SC2317,SC2329
start_task() { # HOST PROGRAM...
  PATH=$PATH:${PBS_EXEC:-$(sed -n 's/^PBS_EXEC=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}")}/bin
  exec pbs_tmrsh "$@"
}
