# shellcheck shell=bash
# Only proctrack/cgroup can keep a signal to the first process of each task, which is its default.

# Whether a signal for a step reaches all its processes.
signals_all_processes() {
  scontrol show config 2>/dev/null |
    grep -Ei '^(ProctrackType *= proctrack/(linuxproc|pgid)|SignalChildrenProcesses *= yes)' >/dev/null
}
