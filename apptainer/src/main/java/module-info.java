/** Apptainer command lines and definition files. */
module dev.jobwright.apptainer {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.apptainer;

  provides dev.jobwright.core.internal.spi.ContainerProvider with
      dev.jobwright.apptainer.internal.ApptainerProvider;
}
