/** Runs Slurm's commands, and reads the ids, rows and states in their replies. */
@NullMarked
package dev.jobwright.slurm.internal.query;

import org.jspecify.annotations.NullMarked;
