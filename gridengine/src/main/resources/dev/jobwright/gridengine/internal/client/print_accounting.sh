# shellcheck shell=bash
# Prints the accounting records of the jobs whose numbers are on its input, the newest first if they
# are lines of the accounting file. Status 3 means that this host has no accounting.

# qacct reads the whole file, often gigabytes, once for each job, and before 9.0 does not tell a
# job's record from those of its parallel tasks. So the file is read from its end, back to SINCE.
print_accounting() { # SINCE
  local numbers=() number out file=${SGE_ROOT:-/var/lib/gridengine}/${SGE_CELL:-default}/common/accounting
  while IFS= read -r -d '' number; do numbers+=("$number"); done
  if [[ -r $file && ! -e $file.jsonl ]]; then
    # A node that was cut off delivers its records late, so one old record is not the end.
    tac "$file" | LC_ALL=C awk -F : -v since="$1" '
      NR == FNR { wanted[$0]; next }
      $6 in wanted { print }
      $11 > 0 && substr($11, 1, 10) + 0 < since && ++old > 10000 { exit }
    ' <(printf '%s\n' "${numbers[@]}") -
    return
  fi
  command -v qacct >/dev/null || return 3
  for number in "${numbers[@]}"; do
    if out=$(qacct -j "$number" 2>&1); then
      printf '%s\n' "$out"
    elif [[ $out == *'no jobs running since startup'* || $out == *'Permission denied'* ]]; then
      return 3
    elif [[ $out != *' not found'* ]]; then
      printf '%s\n' "$out" >&2
      return 1
    fi
  done
}
