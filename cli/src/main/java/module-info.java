/** The jobwright command. */
module dev.jobwright.cli {
  requires dev.jobwright.sdk;
  requires dev.jobwright.jackson;
  requires info.picocli;
  requires java.logging;
  requires static org.jspecify;

  opens dev.jobwright.cli to
      info.picocli;
  opens dev.jobwright.cli.internal.options to
      info.picocli;
  opens dev.jobwright.cli.internal.build to
      info.picocli;
  opens dev.jobwright.cli.internal.files to
      info.picocli;
  opens dev.jobwright.cli.internal.jobs to
      info.picocli;
}
