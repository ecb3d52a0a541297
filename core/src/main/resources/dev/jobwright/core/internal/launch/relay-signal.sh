# shellcheck shell=sh disable=SC2064
# Runs as "sh -c CODE SIGNAL PROGRAM...". Hydra makes each rank a process group, and signals the group.
# The program takes this shell's place, so that its status and descriptors are its own.
# Hydra reaps a rank that has not finalized only once the relay has closed its copy of PMI_FD.

(trap "kill -s $0 0" USR1; trap : "$0"
  while kill -0 $$ && ! grep -qs ^State:.Z /proc/$$/status; do sleep 1 & wait; done) >/dev/null 2>&1 &
trap "" USR1; exec "$@"
