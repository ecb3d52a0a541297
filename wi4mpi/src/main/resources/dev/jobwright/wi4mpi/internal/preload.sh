# shellcheck shell=sh
# Runs a program with the directories $1 searched first, and the libraries $2 preloaded.
# The rank's own values are kept, which in a container are the image's.
# The translator, first in $2, is checked: the loader would skip it if it were missing, and each
# rank would run alone on the source MPI. The lines are joined with semicolons.

true <"${2%%:*}" || exit
export LD_LIBRARY_PATH="$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" LD_PRELOAD="${LD_PRELOAD:+$LD_PRELOAD:}$2"
shift 2
exec "$@"
