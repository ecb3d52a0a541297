# shellcheck shell=bash disable=SC2034
# Usage: queue_job SUFFIX COMMAND...
# Runs condor_submit -terse or condor_submit_dag, and sets "handle" to the clusters that it made,
# followed by the suffix. Returns 75 if that is not known.

queue_job() {
  local suffix=$1 output status=0 line cluster clusters=''
  local terse='^([0-9]+)\.[0-9]+ - ([0-9]+)\.[0-9]+$'
  local long='^[0-9]+ job\(s\) submitted to cluster ([0-9]+)\.$'
  shift
  output=$("$@") || status=$?
  while read -r line; do
    [[ $line =~ $long ]] || [[ $line =~ $terse && ${BASH_REMATCH[1]} == "${BASH_REMATCH[2]}" ]] || continue
    cluster=${BASH_REMATCH[1]}
    [[ ,$clusters, == *,$cluster,* ]] || clusters+=${clusters:+,}$cluster
  done <<<"$output"
  if ((status == 0)) && [[ $clusters ]]; then
    handle=$clusters$suffix
    return 0
  fi
  # condor_submit_dag complains on standard output.
  [[ -z $output ]] || printf '%s\n' "$output" >&2
  if [[ $clusters ]] || { ((status == 0)) && [[ $output ]]; }; then return 75; fi
  ((status == 0)) || return "$status"
  echo 'It named no cluster. The queue statements may make no job.' >&2
  return 1
}
