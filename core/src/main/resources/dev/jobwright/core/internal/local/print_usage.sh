# shellcheck shell=bash disable=SC2154
# Prints what meter.sh has recorded of one job, for LocalUsage. It runs after find_records.

# ENGINES matches programs whose work is done outside the job's processes, and JAVA a Java step.
print_usage() { # NUMBER JOB ENGINES JAVA
  local folder=$records/$1
  if [[ -e $folder/usage ]]; then
    cat "$folder/samples" 2>/dev/null
    LC_ALL=C grep -E "^(submitted|$2) " "$folder/usage" || (($? == 1)) || return
    ! LC_ALL=C grep -qE "$3" "$folder/$2.sh" || echo delegates
    echo "java $(LC_ALL=C grep -aoE "$4" "$folder/$2.sh" | tr '\n' ' ')"
    sed -n "s/^mebibytes\[$2\]=/asked /p" "$folder/plan"
  fi
  echo "now ${EPOCHREALTIME:-$(date +%s)}"
}
