#!/bin/bash
# Runs the jobs of one local submission, and ends with the last of them.
#
# The first argument is the submission's directory. It holds "plan", a script for each job, "events"
# (see LocalRecord), "inbox" (a pipe on which tasks, timers and the client write) and "lifeline" (a
# pipe on which nothing is written: its readers see its end when this process dies).
# The second is the link that this process has to make before it starts a job: see find_submission.
#
# Descriptors: 3 is the inbox, 4 reads the lifeline, and 5 keeps it open, so every child closes 5.
set -m # Each task gets a process group, which is what a cancellation or a time limit ends.
folder=$1 claim=$2
grace_tenths=100 # How long a stopped task has between TERM and KILL, in tenths of a second.

# Gives back what keep_variables has put aside, and runs a script. env could not run it: it would
# take a path with "=" in it for a variable.
# shellcheck disable=SC2016
launch='for JOBWRIGHT_NAME in "${!JOBWRIGHT_KEPT_@}"; do
  export "${JOBWRIGHT_NAME#JOBWRIGHT_KEPT_}=${!JOBWRIGHT_NAME}"
  unset "$JOBWRIGHT_NAME"
done
exec "$0"'

# Exports what print_secrets has written. As arguments of env, the values would be in the process list.
# shellcheck disable=SC2016
take_secrets='while IFS= read -r -d "" JOBWRIGHT_PAIR <&6; do export "$JOBWRIGHT_PAIR"; done
exec "$@" 6<&-'

# By job, from the plan: its id, its array's indices, the jobs that wait for it, the number of jobs
# that it still waits for, the most tasks at a time, its time limit in seconds, and whether it gets
# an empty environment. "slots" is the most tasks at a time over all jobs.
label=() indices=() children=() waiting=() throttle=() limit=() bare=() slots=1
secrets=() # By job with an empty environment: the submitter's variables that it gets all the same.
# Also from the plan, by job: the jobs whose tasks wait for its tasks, and for how many tasks each of
# its own waits. A child is "JOB" if it waits for success, or else "JOB:failure" or "JOB:any".
task_children=() pairs=()
# By job: its tasks are those from "first" up to "end", of which "next" starts next. "left" counts
# those that have not finished, and "active" those that run.
first=() next=() end=() left=() active=() failed=()
# Tasks that wait for other tasks start in the order in which they became free. "turn" lists them
# from the job's "first" up to its "free". "met" counts, by task, the tasks that it no longer waits for.
turn=() free=() met=()
# In a resumed run, paired jobs may have different tasks. "uneven" marks such a child, and "task_at"
# has its tasks, by JOB * most_indices + INDEX.
uneven=() task_at=() most_indices=4000001
# By task. A job that is not an array has one task, with the index "-".
job_of=() index_of=() group=() timer=() stopped=() exit_status=() finished=()
# By task: whether it is held, and whether its turn has passed meanwhile. "released" has those
# of the latter that may start now.
held=() passed=() released=()
# "ready" lists the jobs that may start, and "settled" those that have just ended.
# "settled_tasks" lists the tasks that have just ended and that other tasks wait for.
ready=() ready_from=0 settled=() settled_tasks=() running=0 unfinished=0

record() { # TASK STATE [EXIT STATUS]
  meter_state "$1" "$2"
  echo "${job_of[$1]} ${index_of[$1]} $2 ${3:--}" >>"$folder/events"
}

note() { # TASK WORD VALUE
  echo "note ${job_of[$1]} ${index_of[$1]} $2 $3" >>"$folder/events"
}

start() {
  local task=$1 job=${job_of[$1]} index=${index_of[$1]}
  local id=${label[job]} run=(env)
  [[ $index == - ]] || id+=_$index
  [[ -z ${bare[job]} ]] ||
    run+=(-i "HOME=$HOME" "USER=$USER" "LOGNAME=$LOGNAME" PATH=/usr/local/bin:/usr/bin:/bin)
  run+=("JOBWRIGHT_JOB_ID=$id" "JOBWRIGHT_NODE=$HOSTNAME" "JOBWRIGHT_RECORD=$folder/$job.$index")
  [[ $index == - ]] || run+=("JOBWRIGHT_ARRAY_ID=${label[job]}" "JOBWRIGHT_ARRAY_INDEX=$index")
  [[ -z ${secrets[job]} ]] || run+=("$BASH" -p -c "$take_secrets" bash)
  : >"$folder/$job.$index.out"
  record "$task" RUNNING
  run_task "$task" "$folder/$job.sh" "$folder/$job.$index" "${run[@]}" &
  group[task]=$!
  disown
  if [[ -n ${limit[job]} ]]; then
    (exec 5>&-; read -r -t "${limit[job]}" -u 4; echo "late $task" >&3) &
    timer[task]=$!
    disown
  fi
  ((running++, active[job]++))
}

print_secrets() { # JOB
  local name kept
  for name in ${secrets[$1]}; do
    kept=$name
    [[ $name == *[[:upper:]]* ]] || kept=JOBWRIGHT_KEPT_$name
    printf '%s\0' "$name=${!kept}"
  done
}

# Leads the task's process group.
run_task() { # TASK SCRIPT RECORD ENV_COMMAND...
  local status cause
  set +m
  trap : HUP INT TERM USR1 USR2 # Survives a signal to the group, to report the exit status.
  # The guard cannot wake before 5 is closed here, so it never misses a task.
  note "$1" group "${BASHPID:-$(exec sh -c 'echo "$PPID"')}"
  exec 5>&-
  [[ -z ${secrets[${job_of[$1]}]} ]] || exec 6< <(print_secrets "${job_of[$1]}")
  "${@:4}" "$BASH" -p -c "$launch" "$2" >"$3.out" 2>&1 3>&- 4<&-
  status=$?
  meter_exit "$1" "$3"
  if [[ -e $3.unstarted ]]; then
    cause=$(tail -n 1 "$3.out")
    note "$1" unstarted "${cause#"$2": *: }"
  fi
  note "$1" exited "$status"
  echo "exited $1 $status" >&3
}

start_guard() {
  "$BASH" -p "$folder/guard.sh" "$folder" watch 3>&- 5>&- &
  guard=$!
  disown
}

take_turn() { # TASK
  if [[ -n ${held[$1]} ]]; then passed[$1]=1; elif [[ -z ${finished[$1]} ]]; then start "$1"; fi
}

start_what_is_ready() {
  local at job task
  for task in "${!released[@]}"; do
    ((running < slots)) || break
    job=${job_of[task]}
    ((active[job] < ${throttle[job]:-$slots})) || continue
    unset 'released[task]'
    take_turn "$task"
  done
  for ((at = ready_from; at < ${#ready[@]} && running < slots; at++)); do
    job=${ready[at]}
    while ((next[job] < free[job] && running < slots && active[job] < ${throttle[job]:-$slots})); do
      task=${turn[next[job]]:-${next[job]}}
      take_turn "$task"
      ((next[job]++))
    done
    ((at == ready_from && next[job] == end[job] && ready_from++))
  done
}

finish() { # TASK STATE [EXIT STATUS]
  local task=$1 job=${job_of[$1]}
  [[ -z ${finished[task]} ]] || return 0
  finished[task]=$2
  if [[ -n ${group[task]} ]]; then
    kill -KILL -- "-${group[task]}" ${timer[task]:+"-${timer[task]}"} 2>/dev/null
    unset 'group[task]' 'timer[task]'
    ((running--, active[job]--))
  fi
  record "$@"
  [[ $2 == SUCCEEDED ]] || failed[job]=1
  [[ -z ${task_children[job]} ]] || settled_tasks+=("$task")
  ((unfinished--, --left[job] > 0)) || settled+=("$job")
}

is_awaited() { # CHILD FAILED
  case $1 in
    *:any) ;;
    *:failure) [[ -n $2 ]] ;;
    *) [[ -z $2 ]] ;;
  esac
}

# Releases or skips what waits for the jobs and tasks that have ended. What is skipped has ended too.
release_children() {
  local jobs_seen=0 tasks_seen=0
  while ((jobs_seen < ${#settled[@]} || tasks_seen < ${#settled_tasks[@]})); do
    if ((tasks_seen < ${#settled_tasks[@]})); then
      release_tasks "${settled_tasks[tasks_seen]}"
      ((tasks_seen++))
    else
      release_jobs "${settled[jobs_seen]}"
      ((jobs_seen++))
    fi
  done
  settled=() settled_tasks=()
}

release_jobs() { # PARENT_JOB
  local edge child task
  for edge in ${children[$1]}; do
    child=${edge%:*}
    if ! is_awaited "$edge" "${failed[$1]}"; then
      for ((task = first[child]; task < end[child]; task++)); do finish "$task" SKIPPED; done
    elif ((--waiting[child] == 0)); then
      ready+=("$child")
    fi
  done
}

release_tasks() { # PARENT_TASK
  local job=${job_of[$1]} edge child task
  for edge in ${task_children[job]}; do
    child=${edge%:*}
    task=$((first[child] + $1 - first[job]))
    [[ -z ${uneven[child]} ]] || task=${task_at[child * most_indices + index_of[$1]]}
    [[ -n $task ]] || continue
    is_awaited "$edge" "${finished[$1]#SUCCEEDED}" || finish "$task" SKIPPED
    meet "$task"
  done
}

meet() { # TASK, which now waits for one task less
  local job=${job_of[$1]}
  if ((++met[$1] == pairs[job])); then
    turn[free[job]]=$1
    ((free[job]++))
  fi
}

# A task does not wait for a parent that has no task of its index.
pair_uneven_jobs() {
  local job edge child task index has
  for job in "${!task_children[@]}"; do
    for edge in ${task_children[job]}; do
      child=${edge%:*}
      [[ ${indices[job]} != "${indices[child]}" ]] || continue
      uneven[child]=1 has=()
      for index in ${indices[job]}; do has[index]=1; done
      for ((task = first[child]; task < end[child]; task++)); do
        task_at[child * most_indices + index_of[task]]=$task
        [[ -n ${has[index_of[task]]} ]] || meet "$task"
      done
    done
  done
}

stop() { # TASK STATE
  local task=$1 tenths
  [[ -z ${finished[task]}${stopped[task]} ]] || return 0
  if [[ -z ${group[task]} ]]; then
    finish "$task" "$2"
    return
  fi
  stopped[task]=$2
  note "$task" stopping "$2"
  kill -TERM -- "-${group[task]}" 2>/dev/null
  (
    exec 4<&- 5>&-
    for ((tenths = 0; tenths < grace_tenths; tenths++)); do
      kill -0 -- "-${group[task]}" 2>/dev/null || break
      sleep 0.1
    done
    echo "gone $task" >&3
  ) &
  disown
}

hold() { # TASK
  [[ -z ${finished[$1]}${group[$1]}${held[$1]} ]] || return 0
  held[$1]=1
  record "$1" HELD
}

release() { # TASK
  [[ -z ${finished[$1]} && -n ${held[$1]} ]] || return 0
  [[ -z ${passed[$1]} ]] || released[$1]=1
  held[$1]='' passed[$1]=''
  record "$1" PENDING
}

# All tasks in the file are dealt with before any child is skipped, or any other task gets a slot.
apply_to_listed() { # FILE FUNCTION [WORD]; a line has a job, and either "all" or some of its indices
  local job words word task wanted
  while read -r job words; do
    wanted=()
    [[ $words == all ]] || for word in $words; do wanted[word]=1; done
    for ((task = first[job]; task < end[job]; task++)); do
      if [[ $words == all || ( ${index_of[task]} != - && -n ${wanted[index_of[task]]} ) ]]; then
        "$2" "$task" "${@:3}"
      fi
    done
  done <"$1"
  rm -f "$1"
}

# A task that kills its whole group, as "kill -9 0" does, also kills the subshell that reports.
report_killed_tasks() {
  local task
  for task in "${!group[@]}"; do
    kill -0 "${group[task]}" 2>/dev/null || echo "exited $task 137" >&3
  done
}

# shellcheck source=/dev/null
source "$folder/plan" || exit
# shellcheck source=/dev/null
source "$folder/meter.sh" || exit
meter_submission
for job in "${!label[@]}"; do
  first[job]=$unfinished next[job]=$unfinished
  for index in ${indices[job]:--}; do
    job_of[unfinished]=$job index_of[unfinished]=$index
    ((unfinished++))
  done
  end[job]=$unfinished left[job]=$((unfinished - first[job]))
  free[job]=$((pairs[job] > 0 ? first[job] : end[job]))
  ((waiting[job] > 0)) || ready+=("$job")
done
pair_uneven_jobs

# shellcheck disable=SC2094
exec 3<>"$folder/inbox" 5<>"$folder/lifeline" 4<"$folder/lifeline" || exit
echo "$$ $HOSTNAME" >"$folder/pid" && ln -s "${folder##*/}" "$claim" || exit
exec >"$folder/supervisor.log" 2>&1 # The client waits until the old output is closed.
start_guard
(exec 4<&- 5>&-; while sleep 1 && kill -0 $$; do echo tick >&3; done) &
ticker=$!

while start_what_is_ready; ((unfinished > 0)) && read -r -u 3 message number detail; do
  case $message in
    exited)
      if [[ -n ${stopped[number]} ]]; then
        exit_status[number]=${exit_status[number]:-$detail}
      elif [[ -e $folder/${job_of[number]}.${index_of[number]}.late ]]; then # See restart.sh.
        finish "$number" TIMED_OUT "$detail"
      elif ((detail == 0)); then
        finish "$number" SUCCEEDED 0
      else
        finish "$number" FAILED "$detail"
      fi
      ;;
    late) stop "$number" TIMED_OUT ;;
    gone) finish "$number" "${stopped[number]}" "${exit_status[number]:-137}" ;;
    hold | release) apply_to_listed "$folder/$number" "$message" ;;
    cancel_listed) apply_to_listed "$folder/$number" stop CANCELLED ;;
    # From older clients.
    cancel) echo "$number $detail" >"$folder/cancel" && apply_to_listed "$folder/cancel" stop CANCELLED ;;
    tick)
      meter_tasks
      report_killed_tasks
      kill -0 "$guard" 2>/dev/null || start_guard
      ;;
  esac
  release_children
done
kill -KILL -- "-$ticker"
((unfinished > 0)) || { kill -KILL "$guard"; rm -f "$folder/lifeline"; }
