# shellcheck shell=bash disable=SC2034
# PBS's part of recorder.sh.

jw_identify() {
  jw_number=${PBS_JOBID%%[!0-9]*} jw_task=${PBS_ARRAY_INDEX-}
}
jw_leave() { exit "$1"; }
# Before it stops a job for a limit, PBS says so on the job's own standard error.
jw_stop_cause() {
  local jw_said
  [[ -f /proc/$$/fd/2 ]] && jw_said=$(sed -n 's/^=>> PBS: job killed: //p' "/proc/$$/fd/2") || return
  if [[ $jw_said == walltime* ]]; then echo time; else echo "${jw_said:-deleted}"; fi
}
# Without history, the server forgets these with the job.
job_notes() {
  PATH=$PATH:${PBS_EXEC:-$(sed -n 's/^PBS_EXEC=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}")}/bin
  timeout 5 qstat -f -w "$PBS_JOBID" |
    grep -E '^    (resources_used\.(cput|mem|walltime)|Resource_List\.(mem|walltime)|exec_host) = '
}
