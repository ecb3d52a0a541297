/** Every back end in one dependency, and the YAML files. */
@SuppressWarnings("module") // The modules that internals are exported to are built later.
module dev.jobwright.sdk {
  requires transitive dev.jobwright.core;
  requires transitive dev.jobwright.slurm;
  requires transitive dev.jobwright.condor;
  requires transitive dev.jobwright.gridengine;
  requires transitive dev.jobwright.pbs;
  requires transitive dev.jobwright.podman;
  requires transitive dev.jobwright.apptainer;
  requires transitive dev.jobwright.wi4mpi;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.dataformat.csv;
  requires org.snakeyaml.engine;
  requires static org.jspecify;

  exports dev.jobwright.sdk;
  exports dev.jobwright.sdk.internal.format to
      dev.jobwright.cli,
      dev.jobwright.jackson;
  exports dev.jobwright.sdk.internal.yaml to
      dev.jobwright.jackson;
  exports dev.jobwright.sdk.internal.templates to
      dev.jobwright.cli;

  provides dev.jobwright.core.internal.resume.SpecCodec with
      dev.jobwright.sdk.internal.format.JsonSpecCodec;
}
