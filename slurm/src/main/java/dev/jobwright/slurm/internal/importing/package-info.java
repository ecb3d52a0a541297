/** Reads a batch script as sbatch does. */
@NullMarked
package dev.jobwright.slurm.internal.importing;

import org.jspecify.annotations.NullMarked;
