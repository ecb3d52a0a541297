/** Reads a submit file as condor_submit does. */
@NullMarked
package dev.jobwright.condor.internal.importing;

import org.jspecify.annotations.NullMarked;
