# shellcheck shell=sh disable=SC2154
# For a scheduler that cannot be given a list of files of which a failed job may lack some.
# The output stays where it is too, for a job that starts again in the same folder.

# After a failure, puts an output into the folder whose content the scheduler brings back.
save_output() { # FOLDER PATH
  [ "$job_status" != 0 ] && [ -e "$2" ] || return 0
  set -- "$1/$(dirname -- "$2")" "$2"
  mkdir -p -- "$1" && { cp -fpRl -- "$2" "$1" 2>/dev/null || cp -fpR -- "$2" "$1"; }
}
