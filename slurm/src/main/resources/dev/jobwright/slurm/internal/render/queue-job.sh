# shellcheck shell=bash disable=SC2034
# How sbatch is called, by the client and by a workflow's own script. See SubmitProgram.

# Runs sbatch, and sets "reply" and "handle" to the job's id. Returns 75 if that is not known.
queue_job() { # SCRIPT COMMAND...
  local output status=0 found=() rest=("${@:3}")
  # Starting env takes a tenth as long as sbatch, so it is left out if it has nothing to unset.
  if [[ $2 == env ]]; then
    while [[ ${rest[0]} == -u && ! ${!rest[1]+set} ]]; do rest=("${rest[@]:2}"); done
    [[ ${rest[0]} != sbatch ]] || set -- "$1" exec "${rest[@]}"
  fi
  # Both ways keep the last line break. The first spares a process, but needs bash 4.2.
  if shopt -s lastpipe 2>/dev/null; then
    "${@:2}" | IFS= read -r -d '' output || status=${PIPESTATUS[0]}
  else
    output=$( ("${@:2}") && echo .) || status=$?
    output=${output%.}
  fi
  if [[ $output == [0-9]*$'\n' && $output != *[!0-9]*? ]]; then found=("${output%?}"); else find_id "$1"; fi
  if ((status != 0 && ${#found[@]} == 0)); then return "$status"; fi
  if ((status != 0 || ${#found[@]} != 1)); then
    echo "sbatch did not clearly give a job id. It exited with $status, and printed: $output" >&2
    return 75
  fi
  reply=${found[0]} handle=${found[0]/;/@}
}

# A site's wrapper may print more than the id, and that may be numbers too. Then the queue decides.
find_id() { # SCRIPT
  local line alone=() numbers id='[0-9]+(;[[:alnum:]_.-]+)?'
  while read -r line; do
    line=${line#Submitted batch job } line=${line/ on cluster /;}
    if [[ $line =~ ^$id$ ]]; then alone+=("$line"); fi
  done <<<"$output"
  read -ra numbers <<<"${output//[!0-9]/ }"
  if [[ ${#numbers[@]} -gt 1 && $output != "${alone[*]:0:1}"$'\n' ]] || [[ $output != *$'\n' ]]; then
    find_own_jobs "$1" "${alone[@]}"
    # Without a script to go by, a stray number could be that of another job of the user's.
    if [[ $1 && ${#found[@]} == 0 ]]; then find_own_jobs "$1" "${numbers[@]:0:10}"; fi
  fi
  # An unfinished line may have been cut.
  if [[ ${#found[@]} == 0 && ${#alone[@]} == 1 && $output == *$'\n' ]]; then found=("${alone[0]}"); fi
}

# Adds to "found" those that are the user's jobs, and were queued from this script if one is named.
find_own_jobs() { # SCRIPT ID...
  local one script cluster
  for one in "${@:2}"; do
    cluster=()
    if [[ $one == *\;* ]]; then cluster=("--clusters=${one#*;}"); fi
    script=$(unset "${!SQUEUE_@}"; squeue "${cluster[@]}" -h --me -t all -j "${one%;*}" -o '>%o' 2>/dev/null) || true
    if [[ $script == *\>*"$1" ]]; then found+=("$one"); fi
  done
}

# A job that has been released before, or cancelled, is no failure.
release_jobs() { # HANDLE...
  local job list='' errors
  errors=$(
    exec 2>&1
    for job; do
      if [[ $job != *@* ]]; then list+=,$job
      else scontrol "--clusters=${job#*@}" release "${job%@*}" || failed=1
      fi
    done
    [[ ! $list ]] || scontrol release "${list#,}" || exit
    exit "${failed:-0}"
  ) || ! grep -vE 'already finished|no longer pending|Invalid job id' <<<"$errors" >&2
}
