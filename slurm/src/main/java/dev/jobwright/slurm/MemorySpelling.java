package dev.jobwright.slurm;

/**
 * The Slurm option that a site requires for memory. A request is converted and rounded up, and
 * refused if the job does not fix the CPUs or GPUs on a node.
 */
public enum MemorySpelling {
  /** {@code --mem}, for each node. */
  MEM,
  /** {@code --mem-per-cpu}. */
  MEM_PER_CPU,
  /** {@code --mem-per-gpu}. A job without GPUs keeps its own spelling. */
  MEM_PER_GPU
}
