/** Renders jobs for PBS Professional and OpenPBS, and runs them there. */
@NullMarked
package dev.jobwright.pbs;

import org.jspecify.annotations.NullMarked;
