/** Turns a job into a submit file and its wrapper script. */
@NullMarked
package dev.jobwright.condor.internal.submit;

import org.jspecify.annotations.NullMarked;
