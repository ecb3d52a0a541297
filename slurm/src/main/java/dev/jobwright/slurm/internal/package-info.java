/** Slurm as a service. */
@NullMarked
package dev.jobwright.slurm.internal;

import org.jspecify.annotations.NullMarked;
