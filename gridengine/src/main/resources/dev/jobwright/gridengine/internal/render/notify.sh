# shellcheck shell=bash
# Without -notify, qdel and the time limit kill a job at once. With it, its process group first gets USR2, and
# USR1 before a suspension. Both would kill most programs, so they ignore them. The watcher is nobody's child,
# since a plain "wait" would wait for it.

# Grid Engine announces the job's end with USR2. Programs expect TERM.
trap '' USR1 USR2
( (trap 'kill -s TERM 0' USR2; while kill -0 $$; do sleep 5 & wait; done) & ) >/dev/null 2>&1
