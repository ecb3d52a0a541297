# shellcheck shell=bash
# Slurm sets one of these, also for a cluster's default. For a node, 0 means all of it.

# Prints the MiB that the job has on this node.
job_memory() {
  if [[ ${SLURM_MEM_PER_NODE-} ]]; then
    ((SLURM_MEM_PER_NODE > 0)) && echo "$SLURM_MEM_PER_NODE" || echo all
  elif ((${SLURM_MEM_PER_CPU:-0} > 0)); then
    echo $((SLURM_MEM_PER_CPU * ${SLURM_CPUS_ON_NODE:-1}))
  elif ((${SLURM_MEM_PER_GPU:-0} > 0)); then
    echo $((SLURM_MEM_PER_GPU * ${SLURM_GPUS_ON_NODE:-1}))
  fi
}
