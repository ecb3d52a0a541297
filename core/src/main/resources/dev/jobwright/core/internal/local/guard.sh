#!/bin/bash
# Stops the tasks of a local submission whose supervisor has died, since nothing else would apply
# their time limits. It is a program of its own, so that killing the supervisor by name spares it.
#
# Arguments: the submission's directory, and "watch" (wait for the end of the lifeline on descriptor
# 4) or "late" (the supervisor and the first guard may have died long ago).
folder=$1 mode=$2
grace_tenths=100

# A process number may have been given to another program. A task's leader holds the inbox.
is_task() { # GROUP
  if [[ -e /proc/$1/cwd ]]; then [[ /proc/$1/fd/3 -ef $folder/inbox ]]; else [[ $mode == watch ]]; fi
}

# Sets "tasks", by process group, to the job and index of each task that has no final state.
find_tasks() {
  local first second third fourth fifth group
  tasks=()
  while read -r first second third fourth fifth; do
    if [[ $first == note ]]; then
      [[ $fourth != group || ! $fifth =~ ^[1-9][0-9]+$ ]] || tasks[fifth]="$second $third"
    elif [[ $first != job && $third != RUNNING ]]; then
      for group in "${!tasks[@]}"; do
        [[ ${tasks[group]} != "$first $second" ]] || unset 'tasks[group]'
      done
    fi
  done <"$folder/events"
}

[[ $mode != watch ]] || read -r -u 4
find_tasks
for group in "${!tasks[@]}"; do
  if is_task "$group" && kill -0 -- "-$group" 2>/dev/null; then
    echo "note ${tasks[group]} stopping FAILED" >>"$folder/events"
    kill -TERM -- "-$group" 2>/dev/null
  else
    unset 'tasks[group]'
  fi
done
for ((tenths = 0; tenths < grace_tenths && ${#tasks[@]} > 0; tenths++)); do
  sleep 0.1
  for group in "${!tasks[@]}"; do kill -0 -- "-$group" 2>/dev/null || unset 'tasks[group]'; done
done
for group in "${!tasks[@]}"; do kill -KILL -- "-$group" 2>/dev/null; done
[[ $mode != watch ]] || echo abandoned >>"$folder/events"
