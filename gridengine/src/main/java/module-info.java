/** Batch scripts and a client for Grid Engine. */
module dev.jobwright.gridengine {
  requires transitive dev.jobwright.core;
  requires java.xml;
  requires static org.jspecify;

  exports dev.jobwright.gridengine;

  provides dev.jobwright.core.internal.spi.SchedulerProvider with
      dev.jobwright.gridengine.internal.GridEngineProvider;
}
