# shellcheck shell=sh disable=SC2034
# The start of a wrapper with a checkpoint. HTCondor counts starts and transferred checkpoints, and gives
# their sum when it matches the job; restarts in one slot are counted in a file. It transfers a checkpoint
# only if all output files exist, so restart.sh makes stand-ins, which are removed here.

job_start=$PWD stand_in='Jobwright: the job has not written this file yet.' retried=0
attempt_record=$job_start/.jobwright-attempts-$JOBWRIGHT_JOB_ID
[ -w "$job_start" ] || attempt_record=$_CONDOR_SCRATCH_DIR/.jobwright-attempts
if [ -s "$attempt_record" ] && read -r last_attempt retried <"$attempt_record"; then
  [ "$last_attempt" -lt "$JOBWRIGHT_ATTEMPT" ] || JOBWRIGHT_ATTEMPT=$((last_attempt + 1))
fi
echo "$JOBWRIGHT_ATTEMPT $retried" >|"$attempt_record" || exit
if [ "$JOBWRIGHT_ATTEMPT" -eq 1 ]; then # HTCondor would append to an earlier job's logs.
  for log in /dev/stdout /dev/stderr; do [ ! -f "$log" ] || true >|"$log"; done
fi
transferred_outputs() { # Only in a sandbox, where the job's ad lies beside them.
  sed -n 's/^TransferOutput = "\(.*\)"$/\1/p' "$job_start/.job.ad" 2>/dev/null | tr , '\n' |
    sed 's/^ *//; s/\\"/"/g; s|/*$||; /^$/d'
}
transferred_outputs | while IFS= read -r output; do
  [ ! -f "./$output" ] || [ "$(head -c 64 "./$output" | tr '\0' 0)" != "$stand_in" ] || rm -f "./$output"
done
