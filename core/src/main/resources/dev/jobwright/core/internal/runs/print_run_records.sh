# shellcheck shell=bash
# For each run's folder on its input, prints the record, if it can be read, and a NUL.

print_run_records() {
  local folder
  while IFS= read -r -d '' folder; do
    [[ ! -f $folder/run ]] || cat -- "$folder/run" 2>/dev/null
    printf '\0'
  done
}
