# shellcheck shell=bash
# Prints all that the status and the logs of some jobs depend on, while the controller has them.

print_job_state() { # OPTION...
  squeue "$@" --all --array --states=all --noheader --Format='JobArrayID:|,State:|,RestartCnt:|,Reason:|'
}
