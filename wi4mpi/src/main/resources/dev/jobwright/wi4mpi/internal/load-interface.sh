# shellcheck shell=sh
# Runs a program that was built against Wi4MPI's interface, whose library is in the directory $1.
# The rank's own LD_LIBRARY_PATH is kept, which in a container is the image's.
# The lines are joined with semicolons.

true <"$1/libmpi.so" || exit
export LD_LIBRARY_PATH="$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
shift
exec "$@"
