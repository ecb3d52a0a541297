# shellcheck shell=sh
# A core that the process may use only in part counts as one, with the threads that it may use.

# Prints the first $2 cores or threads ($1) that this shell may use, or the sockets that hold $2 CPUs.
pick_cpus() {
  awk -v unit="$1" -v wanted="$2" '
    function group_of(cpu,  file, name) {
      file = "/sys/devices/system/cpu/cpu" cpu "/topology/"
      file = file (unit == "cores" ? "thread_siblings_list" : "physical_package_id")
      if (unit == "threads" || (getline name <file) <= 0) name = "cpu" cpu
      close(file)
      return name
    }
    $1 == "Cpus_allowed_list:" {
      count = split($2, ranges, ",")
      for (i = 1; i <= count; i++) {
        last = split(ranges[i], ends, "-")
        for (cpu = ends[1] + 0; cpu <= ends[last] + 0; cpu++) {
          group = group_of(cpu)
          if (!size[group]++) order[++groups] = group
          members[group] = members[group] "," cpu
        }
      }
    }
    END {
      for (i = 1; i <= groups && taken < wanted + 0; i++) {
        list = list members[order[i]]
        taken += unit == "sockets" ? size[order[i]] : 1
      }
      print substr(list, 2)
    }' /proc/self/status
}
