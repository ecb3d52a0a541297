<#-- Runs a job's body again after a failure, where the scheduler does not. -->
for ((retries_left = ${retries}; ; retries_left--)); do
(
${body}
)
attempt_status=$?
((attempt_status != 0 && retries_left > 0)) || exit "$attempt_status"
echo "The job failed with status $attempt_status; trying again." >&2
done
