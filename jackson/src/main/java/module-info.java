/** Specs, ids, statuses and diagnostics in any ObjectMapper. */
module dev.jobwright.jackson {
  requires transitive dev.jobwright.sdk;
  requires transitive com.fasterxml.jackson.databind;
  requires static com.fasterxml.jackson.dataformat.yaml;
  requires static org.jspecify;

  exports dev.jobwright.jackson;

  provides com.fasterxml.jackson.databind.Module with
      dev.jobwright.jackson.JobwrightModule;
}
