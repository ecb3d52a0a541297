# shellcheck shell=bash
# qsub cannot judge a job without queueing it. qselect has the server check a resource's name and
# value in the same way, and changes nothing.

test_job() { # QUEUE RESOURCE.eq.VALUE..., where the queue may be empty
  local queue resource status=0
  qselect -N jobwright-test ${1:+-q "$1"} >/dev/null || return
  for resource in "${@:2}"; do qselect -N jobwright-test -l "$resource" >/dev/null || status=$?; done
  if [[ $1 ]]; then
    queue=$(qstat -Q -f "$1") || return
    if [[ $queue != *' enabled = True'* ]]; then
      echo "queue $1 is not enabled" >&2
      status=1
    elif [[ $queue == *' from_route_only = True'* ]]; then
      echo "queue $1 takes jobs only from a routing queue" >&2
      status=1
    fi
  fi
  return "$status"
}
