# shellcheck shell=bash disable=SC2034
# The job's tasks are spread in proportion to the nodes' slots, which suits slots that are CPUs, slots that are tasks,
# and a list that names each node once. Capitals stand for the job's tasks (0: as many as fit), a task's CPUs and its
# slots. A part takes the CPUs that the parts before it have left; failing that it shares theirs, and at last it
# exceeds the job's.

# Leaves each node and its tasks in $node_tasks: the job's, or those of the last part. 0 leaves a number open.
# shellcheck disable=SC2120
place_tasks() { # [TASKS:CPUS:NODES:PER-NODE]...
  node_tasks=$(list_nodes | awk -v all=JOB_TASKS -v cpus=TASK_CPUS -v unit=TASK_SLOTS -v parts="$*" '
    function spread(  i, best, left) {
      left = all
      for (i = 1; i <= n; i++) { got[i] = int(all * slots[i] / sum); left -= got[i] }
      for (; left > 0; left--) {
        for (i = best = 1; i <= n; i++) if (all * (slots[i] - slots[best]) > sum * (got[i] - got[best])) best = i
        got[best]++
      }
    }
    function take(left, size, nodes, most, room,  i, used, placed, limit) {
      for (i = 1; i <= n; i++) {
        got[i] = 0
        limit[i] = most && most < room[i] / size ? most : int(room[i] / size)
        if (nodes && (used == nodes || limit[i] < int(left / nodes))) limit[i] = 0
        if (limit[i]) used++
      }
      for (placed = 1; left && placed;) {
        placed = 0
        for (i = 1; i <= n; i++) while (left && got[i] < limit[i]) { got[i]++; left--; placed++; if (nodes) break }
      }
      return !left
    }
    !($1 in place) { place[$1] = ++n; host[n] = $1 }
    { slots[place[$1]] += $2; sum += $2 }
    END {
      if (!sum) { print "The scheduler has listed no nodes for this job." >"/dev/stderr"; exit 1 }
      if (!all) all = sum < unit ? 1 : int(sum / unit)
      spread()
      for (i = 1; i <= n; i++) { free[i] = whole[i] = got[i] * cpus; endless[i] = 1e9 }
      count = split(parts, part, " ")
      for (p = 1; p <= count; p++) {
        split(part[p], is, ":")
        nodes = is[3] + 0 > n ? n : is[3] + 0
        tasks = is[1] + 0 ? is[1] + 0 : is[4] + 0 ? is[4] * (nodes ? nodes : n) : nodes ? nodes : all
        if (!take(tasks, is[2], nodes, is[4] + 0, free) && !take(tasks, is[2], nodes, is[4] + 0, whole))
          take(tasks, is[2], nodes ? nodes : n, 0, endless)
        for (i = 1; i <= n; i++) free[i] -= free[i] < got[i] * is[2] ? free[i] : got[i] * is[2]
      }
      for (i = 1; i <= n; i++) {
        if (got[i]) print host[i], got[i]
        if (unit > 1 && !count && got[i] * unit > slots[i])
          print "The tasks on " host[i] " have " got[i] * cpus " CPUs, the job only " slots[i] "." >"/dev/stderr"
      }
    }')
}
