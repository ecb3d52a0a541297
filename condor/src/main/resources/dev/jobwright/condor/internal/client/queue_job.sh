# shellcheck shell=bash disable=SC2034
# Usage: queue_job COMMAND...
# Runs condor_submit -terse or condor_submit_dag, and sets "handle" to the clusters that it made.
# Returns 75 if that is not known.

queue_job() {
  local output status=0 line cluster
  local pattern='^(([0-9]+)\.[0-9]+ - [0-9]+\.[0-9]+|[0-9]+ job\(s\) submitted to cluster ([0-9]+)\.)$'
  output=$("$@") || status=$?
  while read -r line; do
    [[ $line =~ $pattern ]] || continue
    cluster=${BASH_REMATCH[2]}${BASH_REMATCH[3]}
    [[ ,$handle, == *,$cluster,* ]] || handle+=${handle:+,}$cluster
  done <<<"$output"
  if ((status == 0)) && [[ $handle ]]; then return; fi
  # condor_submit_dag complains on standard output.
  printf '%s\n' "${output:-It named no cluster. The queue statements may make no job.}" >&2
  if [[ $handle ]] || { ((status == 0)) && [[ $output ]]; }; then return 75; fi
  return $((status == 0 ? 1 : status))
}
