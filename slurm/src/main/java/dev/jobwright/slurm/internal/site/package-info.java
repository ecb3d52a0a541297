/** Checks a job against a site's partitions, nodes and software. */
@NullMarked
package dev.jobwright.slurm.internal.site;

import org.jspecify.annotations.NullMarked;
