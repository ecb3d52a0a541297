/** As a module, the portal can use nothing but Jobwright's public API. */
module portal {
  requires dev.jobwright.sdk;
  requires static org.jspecify;
}
