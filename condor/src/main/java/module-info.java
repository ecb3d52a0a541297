/** HTCondor submit files. */
module dev.jobwright.condor {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.condor;

  provides dev.jobwright.core.internal.spi.SchedulerProvider with
      dev.jobwright.condor.internal.CondorProvider;
}
