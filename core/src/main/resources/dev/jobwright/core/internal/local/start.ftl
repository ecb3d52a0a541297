<#-- Writes the files of a new local submission, starts its jobs, and prints its number. -->
${findRecords}
set -e
create_submission
(
cd -- "$folder"
${writeFiles}
)
start_supervisor
echo "$number"
