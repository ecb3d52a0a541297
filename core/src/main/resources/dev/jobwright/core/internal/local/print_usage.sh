# shellcheck shell=bash disable=SC2154
# Prints what meter.sh has recorded of one job, for LocalUsage. It runs after find_records.

print_usage() { # NUMBER JOB PATTERN, of programs whose work is done outside the job's processes
  local folder=$records/$1
  if [[ -e $folder/usage ]]; then
    cat "$folder/samples" 2>/dev/null
    LC_ALL=C grep -E "^(submitted|$2) " "$folder/usage" || (($? == 1)) || return
    ! LC_ALL=C grep -qE "$3" "$folder/$2.sh" || echo delegates
  fi
  echo "now ${EPOCHREALTIME:-$(date +%s)}"
}
