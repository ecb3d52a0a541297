# shellcheck shell=bash disable=SC2034
# PBS's part of recorder.sh.

jw_identify() {
  jw_number=${PBS_JOBID%%[!0-9]*} jw_task=${PBS_ARRAY_INDEX-}
}
jw_leave() { exit "$1"; }
# Without history, the server forgets these with the job.
job_notes() {
  PATH=$PATH:${PBS_EXEC:-$(sed -n 's/^PBS_EXEC=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}")}/bin
  timeout 5 qstat -f -w "$PBS_JOBID" |
    grep -E '^    (resources_used\.(cput|mem|walltime)|Resource_List\.(mem|walltime)|exec_host) = '
}
