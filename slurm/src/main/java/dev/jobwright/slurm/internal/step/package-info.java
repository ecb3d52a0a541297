/** Starts a job's steps inside its allocation, with srun, mpirun or torchrun. */
@NullMarked
package dev.jobwright.slurm.internal.step;

import org.jspecify.annotations.NullMarked;
