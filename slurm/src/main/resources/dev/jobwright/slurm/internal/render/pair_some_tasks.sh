# shellcheck shell=bash disable=SC2154
# Usage: pair_some_tasks release|keep OTHER_DEPENDENCIES [TYPE:PARENT INDICES]...
# Follows queue_job, which sets "handle". INDICES are the parent's, ascending and between blanks, or
# empty if they are the job's own. pair_tasks.sh explains the traps.

# Makes each task of the array just queued wait for those parents that have a task of its index.
pair_some_tasks() (
  job=${handle%@*} cluster=() hold=$1 others=$2 lists=()
  [[ $handle != *@* ]] || cluster=("--clusters=${handle#*@}")
  unset "${!SQUEUE_@}"
  tasks=$(squeue "${cluster[@]}" -h -r -t all -j "$job" -o %K | grep -x '[0-9][0-9]*' | sort -n) || :
  while shift 2 && (($# > 0)); do
    first='' last=''
    for task in ${2:-$tasks}; do
      lists[task]+=,${1}_$task
      first=${first:-$task} last=$task
    done
    [[ $1 == afterok:* && $last ]] || continue
    lists[last]+=,aftercorr:${1#*:}
    [[ $first != "$last" ]] || continue
    name=$(squeue "${cluster[@]}" -h -j "${1#*:}" -o '>%j' | sed -n 's/^>//p' | sed -n 1p) || :
    [[ ! $name ]] || scontrol "${cluster[@]}" update "JobId=${1#*:}_[$first-$((last - 1))]" \
      "JobName=$name" >/dev/null 2>&1 || :
  done
  [[ $tasks ]] && for task in $tasks; do
    list=$others${lists[task]-}
    echo "update JobId=${job}_$task Dependency=${list#,}"
  done | scontrol "${cluster[@]}" >/dev/null && { [[ $hold == keep ]] || scontrol "${cluster[@]}" release "$job"; } ||
    echo "The tasks of job $job could not be paired with their parents' tasks." >&2
)
