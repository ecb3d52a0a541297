<#-- Runs a job's body again after a failure, where the scheduler does not. -->
for ((retries_left = ${retries}; ; retries_left--)); do
(
${body}
)
attempt_status=$?
<#if keepsRecord>
((attempt_status != 0 && retries_left > 0)) || { rm -f -- "$attempt_record"; exit "$attempt_status"; }
echo "$((++retried))" >|"$attempt_record"
<#else>
((attempt_status != 0 && retries_left > 0)) || exit "$attempt_status"
</#if>
<#if counts>
JOBWRIGHT_ATTEMPT=$((JOBWRIGHT_ATTEMPT + 1))
</#if>
echo "The job failed with status $attempt_status; trying again." >&2
done
