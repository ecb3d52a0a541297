# shellcheck shell=sh
# SingularityCE evaluates this value in the container with its own interpreter, so the image needs no shell.
# shellcheck disable=SC2034 # Only the evaluation counts.

JOBWRIGHT_WORKDIR=${_workdir:=$(cd 'FOLDER' && echo 'FOLDER')}${_workdir:?FOLDER is no directory in the container}
