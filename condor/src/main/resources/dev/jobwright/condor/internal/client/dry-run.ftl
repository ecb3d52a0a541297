<#-- Has condor_submit read a job's files in a temporary directory. Nothing is queued or left behind. -->
set -e
directory=$(mktemp -d)
trap 'rm -r "$directory"' EXIT
(
cd "$directory"
${writeFiles}
)
condor_submit -dry-run /dev/null "$directory"/${submitFile}
