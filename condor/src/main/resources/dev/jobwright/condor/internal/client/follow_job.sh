# shellcheck shell=bash disable=SC2154
# What following a job's logs needs of HTCondor. "schedd" holds the options that name the schedd.

# Prints all that the status and the logs of some jobs depend on, while they are in the queue.
print_job_state() { # CONSTRAINT
  condor_q "${schedd[@]}" -allusers -constraint "$1" \
    -af ClusterId ProcId JobStatus NumJobStarts JobCurrentStartDate TransferInStarted TransferOutFinished
}

# The same for a DAG's node, which may enter the queue and leave it between two looks.
print_node_state() { # DAG NAME STATUS_FILE
  local directory status
  print_job_state "ClusterId == $1 || (DAGManJobId == $1 && regexp(\"^$2(~|\$)\", DAGNodeName))" || return
  directory=$(condor_q "${schedd[@]}" -allusers "$1" -af 'strcat(Iwd, "/", JobwrightFolder)') || return
  [[ -d $directory ]] && status=$(read_dag_status "$3" "$directory" | tr -d '\0') || return
  grep -n -A 2 -F -e "$2" <<<"$status" || :
}

# The name is a job's id, followed by "e" for its standard error.
print_node_log() { # NAME BYTES
  local stream=()
  [[ $1 != *e ]] || stream=(-no-stdout -stderr)
  timeout 20 condor_tail "${schedd[@]}" -maxbytes "$2" "${stream[@]}" "${1%e}"
}
