# shellcheck shell=bash
# A line of the file has a host, its slots, a queue and a binding. A job without a parallel environment has no file.

# Prints the job's hosts and their slots.
list_nodes() {
  if [[ ${PE_HOSTFILE-} ]]; then awk '{ print $1, $2 }' "$PE_HOSTFILE"; else echo "$HOSTNAME ${NSLOTS:-1}"; fi
}
