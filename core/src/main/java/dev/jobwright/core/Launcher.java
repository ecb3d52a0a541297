package dev.jobwright.core;

/** What starts a step on the job's tasks. More may be added. */
public enum Launcher {
  /**
   * An MPI step runs on all tasks, and a step with its own resources runs on those resources. Any
   * other step runs once.
   */
  AUTO,
  /** Slurm's {@code srun}, on all tasks unless the step asks for fewer. */
  SRUN,
  /** The MPI's own {@code mpirun}. */
  MPIRUN,
  /** None: the program is started once, and starts any others itself. */
  NONE,
  /** PyTorch's {@code torchrun}: an agent on each node, which starts the workers there. */
  TORCHRUN
}
