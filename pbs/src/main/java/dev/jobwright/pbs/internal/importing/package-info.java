/** Reads PBS's scripts as jobs. */
@NullMarked
package dev.jobwright.pbs.internal.importing;

import org.jspecify.annotations.NullMarked;
