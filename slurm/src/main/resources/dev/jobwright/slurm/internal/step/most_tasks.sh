# shellcheck shell=bash
# Slurm writes the counts as in 2(x3),1.

# Prints the most tasks that the job has on one node.
most_tasks() {
  local count most=1 counts=${SLURM_TASKS_PER_NODE:-1}
  for count in ${counts//,/ }; do
    count=${count%%\(*}
    most=$((count > most ? count : most))
  done
  echo "$most"
}
