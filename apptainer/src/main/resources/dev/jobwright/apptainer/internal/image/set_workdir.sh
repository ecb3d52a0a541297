# shellcheck shell=sh disable=SC2034
# For a directory that reads a build argument or a variable of the base.

# set_workdir CURRENT NEXT
set_workdir() {
  case $2 in /*) jobwright_workdir=$2 ;; *) jobwright_workdir=${1%/}/$2 ;; esac
}
