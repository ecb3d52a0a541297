# shellcheck shell=bash disable=SC2034,SC2154
# Queues a job and begins its record, for the client and for a workflow's own script. See
# SubmitProgram. It follows links.sh. The scheduler's code defines find_number, which prints each
# job's number in the submit program's output.

# A workflow's own script has no run's folder, so one is made. An array's parts link to the first.
begin_record() { # FOLDER SCRIPT FIRST_PART LINE...
  local line
  run_folder=${1:-${run_folder-}}
  if [[ ! $run_folder ]]; then mkdir -p .jobwright && run_folder=$(mktemp -d .jobwright/script.XXXXXXXX) || return; fi
  job_script=$run_folder/$2
  mkdir -p "$job_script.record" || return
  [[ ! $3 ]] || ln -sfn "../$3.record" "$job_script.record/first" || return
  find_links
  {
    echo "queued $(date +%s)"
    for line in "${@:4}"; do
      [[ $line != 'after '* ]] || line="${line% *} $(<"$run_folder/${line##* }.record/number.$cluster")"
      printf '%s\n' "$line"
    done
  } >"$job_script.record/job"
}

# Runs the submit program, and sets "reply" and "handle" to the job's number. Returns 75 if that is not known.
queue_job() { # SCRIPT COMMAND...
  local output status=0
  if [[ ! $1 ]]; then
    LC_ALL=C sed "1,/^jw_folder=/s|^jw_folder=.*|jw_folder=$run_folder|" >"$job_script" || return
    set -- "$@" "$job_script"
  fi
  output=$("${@:2}" </dev/null && echo .) || status=$?
  # A last line without its end may have been cut.
  handle=$(find_number <<<"${output%"${output##*$'\n'}"}")
  if ((status != 0)); then handle=$(find_number <<<"$output"); fi
  if ((status != 0)) && [[ ! $handle ]]; then
    [[ ! $output ]] || printf '%s\n' "$output" >&2
    return "$status"
  fi
  if ((status != 0)) || [[ ! $handle =~ ^[0-9]+$ ]]; then
    echo "The reply does not clearly give a job id. The status was $status, and the output: ${output%.}" >&2
    return 75
  fi
  reply=$handle
  link_record "$job_script.record" "$handle" 2>/dev/null ||
    echo "Jobs are found only from this directory, since $links cannot be written." >&2
}
