# shellcheck shell=bash
# Runs before Grid Engine's commands, whose dates name no zone and whose messages are translated.

export TZ=UTC LC_ALL=C SGE_SINGLE_LINE=1
me=$(id -un) || exit

# The options overrule a user's .sge_qstat.
list_jobs() { # STATES [OWNERS]
  qstat -xml -s "$1" -u "${2:-$me}"
}
