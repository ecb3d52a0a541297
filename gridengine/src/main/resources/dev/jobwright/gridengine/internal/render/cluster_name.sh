# shellcheck shell=bash
# See Recorder. Debian's commands need neither variable.

cluster_name() {
  cat "${SGE_ROOT:-/var/lib/gridengine}/${SGE_CELL:-default}/common/cluster_name" || echo "${SGE_CELL:-default}"
}
