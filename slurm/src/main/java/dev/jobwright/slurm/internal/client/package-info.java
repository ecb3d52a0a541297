/** Submits, follows, holds and cancels Slurm's jobs, and finds their logs. */
@NullMarked
package dev.jobwright.slurm.internal.client;

import org.jspecify.annotations.NullMarked;
