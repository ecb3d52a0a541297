/** Apptainer command lines and definition files. */
@SuppressWarnings("module") // The module that internals are exported to is built later.
module dev.jobwright.apptainer {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.apptainer;
  exports dev.jobwright.apptainer.internal.image to
      dev.jobwright.cli;

  provides dev.jobwright.core.internal.container.ContainerProvider with
      dev.jobwright.apptainer.internal.ApptainerProvider;
}
