# shellcheck shell=bash
# No variable tells a job that it was rerun. Where a node cannot ask the server, each run counts as the first.
# rerun.sh carries its numbers to an attempt in the same allocation.

# shellcheck disable=SC2034
read -r JOBWRIGHT_ATTEMPT retried spent <<<"${JOBWRIGHT_CARRIED:-$(
  PATH=$PATH:${PBS_EXEC:-/opt/pbs}/bin qstat -f "$PBS_JOBID" 2>/dev/null | sed -n 's/^    run_count = //p'
)}"
unset JOBWRIGHT_CARRIED
export JOBWRIGHT_ATTEMPT=${JOBWRIGHT_ATTEMPT:-1}
