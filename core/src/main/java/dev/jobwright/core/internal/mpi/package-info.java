/** Finds out which MPI a step runs with, and which PMI plugin suits it. */
@NullMarked
package dev.jobwright.core.internal.mpi;

import org.jspecify.annotations.NullMarked;
