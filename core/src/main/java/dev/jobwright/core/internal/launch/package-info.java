/** Chooses the launcher of a step, and checks it against the step's MPI. */
@NullMarked
package dev.jobwright.core.internal.launch;

import org.jspecify.annotations.NullMarked;
