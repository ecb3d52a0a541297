# shellcheck shell=bash disable=SC2154
# Usage: pair_tasks release|keep OTHER_DEPENDENCIES TYPE:PARENT...
# Follows queue_job, which sets "handle".

# Makes each task of the array just queued wait for its parents' tasks of the same index. aftercorr
# alone looks only at ten waiting tasks at a time. By the turn of the others, Slurm may have
# forgotten how their parent tasks ended, and then skips good rows or runs bad ones.
pair_tasks() (
  job=${handle%@*} cluster=()
  [[ $handle != *@* ]] || cluster=("--clusters=${handle#*@}")
  unset "${!SQUEUE_@}"
  tasks=$(squeue "${cluster[@]}" -h -r -t all -j "$job" -o %K | grep -x '[0-9][0-9]*' | sort -n) || :
  last=${tasks##*$'\n'}
  # A task that is cancelled before it has a record of its own counts as having succeeded. Any
  # update makes records for all but the last, for which aftercorr stays.
  for parent in "${@:3}"; do
    [[ $parent == afterok:* && $tasks != "$last" ]] || continue
    name=$(squeue "${cluster[@]}" -h -j "${parent#*:}" -o '>%j' | sed -n 's/^>//p' | sed -n 1p) || :
    [[ ! $name ]] || scontrol "${cluster[@]}" update "JobId=${parent#*:}_[${tasks%%$'\n'*}-$((last - 1))]" \
      "JobName=$name" >/dev/null 2>&1 || :
  done
  [[ $tasks ]] && for task in $tasks; do
    list=$2
    for parent in "${@:3}"; do
      list+=,${parent}_$task
      [[ $task != "$last" || $parent != afterok:* ]] || list+=,aftercorr:${parent#*:}
    done
    echo "update JobId=${job}_$task Dependency=${list#,}"
  done | scontrol "${cluster[@]}" >/dev/null && { [[ $1 == keep ]] || scontrol "${cluster[@]}" release "$job"; } ||
    echo "The tasks of job $job could not be paired with their parents' tasks." >&2
)
