/** Reads Grid Engine's scripts as jobs. */
@NullMarked
package dev.jobwright.gridengine.internal.importing;

import org.jspecify.annotations.NullMarked;
