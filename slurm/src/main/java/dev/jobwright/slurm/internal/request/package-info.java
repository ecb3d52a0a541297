/** Turns a job into the options of the allocation that it asks for. */
@NullMarked
package dev.jobwright.slurm.internal.request;

import org.jspecify.annotations.NullMarked;
