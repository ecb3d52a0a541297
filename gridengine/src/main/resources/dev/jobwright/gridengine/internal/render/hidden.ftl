<#-- The rest of a script, where a line of the job's own text would look like a directive. -->
# qsub reads a line that begins with #$ anywhere, so this code is quoted, and those lines begin with ''.
# shellcheck disable=SC2016,SC1003
eval ${code}
