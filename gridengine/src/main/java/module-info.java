/** Batch scripts and a client for Grid Engine. */
module dev.jobwright.gridengine {
  requires transitive dev.jobwright.core;
  requires static org.jspecify;

  exports dev.jobwright.gridengine;
}
