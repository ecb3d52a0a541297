# shellcheck shell=bash disable=SC2154,SC2034
# The first node's part: see scratch_file.sh. The lines in capitals are for a job with further nodes.

enter_scratch() {
  local status=0
  cd -- "$scratch_origin" || return
  mkdir -p -- "${JOBWRIGHT_SCRATCH%/*}/"
  mkdir -m 700 -- "$JOBWRIGHT_SCRATCH" || { echo "Cannot make the scratch folder on $HOSTNAME." >&2; return 1; }
  START_KEEPERS
  fill_scratch || status=1
  AWAIT_READY
  ((status == 0)) && cd -- "$JOBWRIGHT_SCRATCH" && return
  echo "Cannot copy the job's files to its scratch folder." >&2
  DISCARD
  remove_tree "$JOBWRIGHT_SCRATCH"
  return 1
}

# Where nodes have written the same file, this one's is placed last. A cancel does not stop the copying.
leave_scratch() {
  cd -- "$scratch_origin" || { close_scratch 1; return; }
  (
    trap '' HUP INT TERM ${job_signal:+"$job_signal"}
    status=0 others=0
    find_outputs
    for i in "${!scratch_renamed[@]}"; do
      send_output "$i" "$JOBWRIGHT_SCRATCH/${scratch_paths[i]}" && place_outputs || status=1
    done
    DELIVER
    drop_unchanged && send_outputs || status=1
    AWAIT_DONE
    for i in "${!scratch_paths[@]}"; do
      [[ ${scratch_kinds[i]} == out ]] || continue
      if [[ ${scratch_paths[i]} == /* && -e ${scratch_paths[i]} ]]; then
        send_output "$i" "${scratch_paths[i]}" || status=1
      elif [[ $job_status == 0 && -z $job_warning${scratch_found[i]-} ]]; then
        echo "The job has not written its output ${scratch_paths[i]}." >&2
        status=1
      fi
    done
    place_outputs || status=1
    close_scratch "$status" && ((others == 0))
  )
}
