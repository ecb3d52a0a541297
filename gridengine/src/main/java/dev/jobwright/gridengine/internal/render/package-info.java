/** Writes a job as a script for qsub. */
@NullMarked
package dev.jobwright.gridengine.internal.render;

import org.jspecify.annotations.NullMarked;
