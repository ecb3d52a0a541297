/** Slurm's options and the syntax of their values. */
@NullMarked
package dev.jobwright.slurm.internal.option;

import org.jspecify.annotations.NullMarked;
