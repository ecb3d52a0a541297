/** Finds out what a job has used. */
@NullMarked
package dev.jobwright.slurm.internal.usage;

import org.jspecify.annotations.NullMarked;
