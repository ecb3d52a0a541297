# shellcheck shell=bash
# Usage: dry_run SUBMIT_FILE
# Has condor_submit read the files on the input in a temporary directory. Nothing is queued or left.

dry_run() {
  directory=$(mktemp -d) || exit
  trap 'rm -r "$directory"' EXIT
  (cd "$directory" && write_files) && condor_submit -dry-run /dev/null "$directory/$1"
}
