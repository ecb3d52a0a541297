package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.util.Spelling;

/** The Slurm commands that ask for an allocation. */
public enum AllocationCommand {
  SBATCH,
  SALLOC,
  SRUN;

  public String command() {
    return Spelling.of(name());
  }
}
