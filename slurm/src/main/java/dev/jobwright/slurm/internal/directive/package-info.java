/** Reads the directives of a batch script as sbatch does. */
@NullMarked
package dev.jobwright.slurm.internal.directive;

import org.jspecify.annotations.NullMarked;
