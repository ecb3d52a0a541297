/** Batch scripts and a client for PBS Professional and OpenPBS. */
module dev.jobwright.pbs {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.pbs;

  provides dev.jobwright.core.internal.spi.SchedulerProvider with
      dev.jobwright.pbs.internal.PbsProvider;
}
