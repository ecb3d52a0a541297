# shellcheck shell=bash disable=SC2034
# Nothing is made yet, so a job that ends before its steps leaves nothing. See enter_scratch.sh.

# The name cannot be guessed, and mkdir fails if it is taken.
name_scratch() { # PARENT JOB-ID
  export JOBWRIGHT_SCRATCH=${1%/}/jobwright-$2-$RANDOM$RANDOM
  [[ $JOBWRIGHT_SCRATCH == /* ]] || JOBWRIGHT_SCRATCH=$PWD/$JOBWRIGHT_SCRATCH
  scratch_kinds=() scratch_paths=() scratch_targets=() scratch_links=() scratch_resumes=''
  scratch_found=() scratch_sent=() scratch_renamed=()
}
