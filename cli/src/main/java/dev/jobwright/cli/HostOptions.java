package dev.jobwright.cli;

import dev.jobwright.core.run.Host;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a scheduler's commands run. */
final class HostOptions {
  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description = "Runs the scheduler's commands on this host, through ssh.")
  private @Nullable String destination;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "The directory to submit from. By default the current one, or with --ssh the home.")
  private @Nullable String directory;

  /** The host that {@code --ssh} names, or this machine. */
  static Host host(@Nullable String destination) {
    return destination == null ? Host.local() : Host.ssh(destination);
  }

  Host host() {
    return directory == null ? host(destination) : host(destination).in(directory);
  }

  boolean isThisMachine() {
    return destination == null;
  }

  /** The options that a later command needs to reach the same jobs. */
  String toRepeat() {
    return destination == null ? "" : " --ssh " + destination;
  }
}
