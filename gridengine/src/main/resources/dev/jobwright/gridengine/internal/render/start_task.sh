# shellcheck shell=bash

# Runs a program on one of the job's nodes, under Grid Engine's control.
start_task() { # HOST PROGRAM...
  qrsh -inherit "$@"
}
