package dev.jobwright.slurm;

/**
 * The Slurm option that requests GPUs. Sites differ in which they accept. A request is converted to
 * the spelling's scope, and refused if it does not divide evenly.
 */
public enum GpuSpelling {
  /** {@code --gres=gpu:N}, for each node. The default for a request per node. */
  GRES,
  /** {@code --gpus-per-node=N}. */
  GPUS_PER_NODE,
  /** {@code --gpus-per-task=N}. The default for a request per task. */
  GPUS_PER_TASK,
  /** {@code --gpus=N}, for the whole job. The default for a request per job. */
  GPUS
}
