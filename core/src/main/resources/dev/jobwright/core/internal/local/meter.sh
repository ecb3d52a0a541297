# shellcheck shell=bash disable=SC2154
# Measures the tasks of a local submission. supervisor.sh sources it, and explains the variables.
#
# It adds to the file "usage" (see LocalUsage), and keeps the figures of the running tasks in "samples".

# By task: the most pages that its processes held, their clock ticks, and the number of samples.
peak_pages=() cpu_ticks=() samples=() last_start=0 beats=0

# Reads /proc/*/stat, and prints each task with its pages and ticks. A task has its process group and
# all that descends from it, since launchers such as mpirun give each rank a group of its own.
# shellcheck disable=SC2016
add_up='BEGIN { n = split(leaders, word, " "); for (i = 1; i < n; i += 2) task[word[i + 1]] = word[i] }
{ pid = $1; sub(/.*\) /, "") }
NF > 21 { parent[pid] = $2; pgid[pid] = $3; ticks[pid] = $12 + $13 + $14 + $15; pages[pid] = $22 }
END {
  for (pid in pages) {
    for (at = pid; at in parent && !(pgid[at] in task) && depth[pid]++ < 100;) at = parent[at]
    if (at in parent && pgid[at] in task) { t = task[pgid[at]]; held[t] += pages[pid]; used[t] += ticks[pid] }
  }
  for (t in held) printf "%s %.0f %.0f\n", t, held[t], used[t]
}'

meter_submission() {
  echo "submitted ${EPOCHREALTIME:-$(date +%s)} $HOSTNAME $(getconf PAGESIZE) $(getconf CLK_TCK)" >>"$folder/usage"
}

meter_state() { # TASK STATE
  local name="${job_of[$1]} ${index_of[$1]}"
  [[ $2 != RUNNING ]] || last_start=$SECONDS
  {
    [[ -z ${samples[$1]} ]] || echo "$name sampled ${samples[$1]} ${peak_pages[$1]} ${cpu_ticks[$1]}"
    echo "$name $2 ${EPOCHREALTIME:-$(date +%s)} ${limit[${job_of[$1]}]:--}"
  } >>"$folder/usage"
  unset 'samples[$1]' 'peak_pages[$1]' 'cpu_ticks[$1]'
}

# For the shell that has waited for the task. In a pipe or $(...), "times" would start from zero.
meter_exit() { # TASK RECORD
  local children
  times >"$2.times" && { read -r && read -r children; } <"$2.times" &&
    echo "${job_of[$1]} ${index_of[$1]} times $children" >>"$folder/usage"
}

# Is called once a second. A minute after the last start, it looks only every fifth time.
meter_tasks() {
  local task pages ticks leaders='' lines=''
  ((SECONDS - last_start < 60 || ++beats % 5 == 0)) && [[ -e /proc/$$/stat ]] || return 0
  for task in "${!group[@]}"; do leaders+="$task ${group[task]} "; done
  while read -r task pages ticks; do
    [[ -n $task ]] || continue
    ((samples[task]++, peak_pages[task] = pages > peak_pages[task] ? pages : peak_pages[task]))
    ((cpu_ticks[task] = ticks > cpu_ticks[task] ? ticks : cpu_ticks[task]))
    lines+="${job_of[task]} ${index_of[task]} sampled ${samples[task]} ${peak_pages[task]} ${cpu_ticks[task]}"$'\n'
  done <<<"$(cat /proc/[0-9]*/stat 2>/dev/null | LC_ALL=C awk -v leaders="$leaders" "$add_up" 2>/dev/null)"
  printf %s "$lines" >"$folder/samples"
}
