/** The jobwright command. */
module dev.jobwright.cli {
  requires dev.jobwright.sdk;
  requires dev.jobwright.jackson;
  requires info.picocli;
  requires java.logging;
  requires static org.jspecify;

  opens dev.jobwright.cli to
      info.picocli;
}
