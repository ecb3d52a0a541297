/** Containers through Pyxis, a plugin that adds options to srun. */
@NullMarked
package dev.jobwright.slurm.internal.pyxis;

import org.jspecify.annotations.NullMarked;
