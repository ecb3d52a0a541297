# shellcheck shell=bash
# For a script that is given to qsub by hand. The frame of a submitted one does the same, and records the status.

# To Grid Engine, status 99 means "run me again" and 100 "hold me in error". So the job runs in a subshell.
if [[ -z ${JOBWRIGHT_RECORD-}${in_subshell-} ]]; then
  trap : USR1 USR2 XCPU TERM
  # shellcheck source=/dev/null
  (in_subshell=1; . "$0")
  status=$?
  [[ $status == 99 || $status == 100 ]] && [[ ! -e $TMPDIR/jobwright-requeue ]] || exit "$status"
  echo "The job ended with status $status, which Grid Engine is told as 1." >>"$SGE_O_WORKDIR/$JOB_NAME.e$JOB_ID"
  exit 1
fi
