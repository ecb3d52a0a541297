/** MPI translation through Wi4MPI. */
module dev.jobwright.wi4mpi {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.wi4mpi;

  provides dev.jobwright.core.internal.spi.MpiTranslator with
      dev.jobwright.wi4mpi.internal.Wi4mpiTranslator;
}
