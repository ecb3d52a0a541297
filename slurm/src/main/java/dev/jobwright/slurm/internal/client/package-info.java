/** Runs Slurm's commands, and reads their replies. */
@NullMarked
package dev.jobwright.slurm.internal.client;

import org.jspecify.annotations.NullMarked;
