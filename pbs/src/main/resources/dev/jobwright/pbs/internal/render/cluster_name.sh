# shellcheck shell=bash
# See Recorder. The name is that of the default server, without its domain.

cluster_name() {
  local server=${PBS_DEFAULT:-${PBS_SERVER:-$(sed -n 's/^PBS_SERVER=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}")}}
  echo "${server%%.*}"
}
