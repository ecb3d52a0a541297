# shellcheck shell=bash
# The file has a line for each of a chunk's mpiprocs.

# Prints the job's hosts and their slots.
list_nodes() {
  awk '{ print $1, 1 }' "$PBS_NODEFILE"
}
