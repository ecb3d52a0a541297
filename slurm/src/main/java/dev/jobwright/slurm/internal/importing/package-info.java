/** Turns the directives of a batch script into a typed job. */
@NullMarked
package dev.jobwright.slurm.internal.importing;

import org.jspecify.annotations.NullMarked;
