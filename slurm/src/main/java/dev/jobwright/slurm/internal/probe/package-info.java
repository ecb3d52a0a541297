/** Drafts a site from a running Slurm. */
@NullMarked
package dev.jobwright.slurm.internal.probe;

import org.jspecify.annotations.NullMarked;
