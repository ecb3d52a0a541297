# shellcheck shell=bash
# The process that serves a mounted image would die of the warning signal. An unpacked one needs none.

! SIGNALS_ENGINE || export APPTAINER_UNSQUASH="${APPTAINER_UNSQUASH-1}"
