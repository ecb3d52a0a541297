/**
 * MPI translation through Wi4MPI. Start at {@link dev.jobwright.wi4mpi.Wi4mpi} for a command line,
 * or at {@link dev.jobwright.wi4mpi.Wi4mpiImage} to install it in an image. A job's step only needs
 * an {@link dev.jobwright.core.MpiTranslation}.
 */
@NullMarked
package dev.jobwright.wi4mpi;

import org.jspecify.annotations.NullMarked;
