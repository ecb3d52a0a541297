/** Turns a job into a batch script or an interactive command line. */
@NullMarked
package dev.jobwright.slurm.internal.render;

import org.jspecify.annotations.NullMarked;
