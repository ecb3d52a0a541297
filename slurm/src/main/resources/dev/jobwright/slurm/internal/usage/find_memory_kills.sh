# shellcheck shell=bash
# Prints what may be messages about memory from the last 16 MiB of each log whose path is on its
# input. MemoryKills decides which of them count.

find_memory_kills() {
  local log
  while IFS= read -r -d '' log; do
    [[ ! -f $log || ! -r $log ]] || tail -c 16777216 <"$log"
  done | LC_ALL=C grep -aoE 'error: ((StepId=|Step |Job )[^ ]+ exceeded memory limit|Detected [0-9]+ oom.kill) .{0,80}' |
    LC_ALL=C sort -u
}
