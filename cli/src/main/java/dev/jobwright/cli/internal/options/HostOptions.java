package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a scheduler's commands run. */
public final class HostOptions {
  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description =
          "Runs the scheduler's commands on this host, through ssh. By default the site's"
              + " host. Give \"\" for this machine.")
  private @Nullable String destination;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "The directory on the host that jobs are submitted from. By default the current"
              + " directory, or your home directory with --ssh.")
  private @Nullable String directory;

  /** The host that {@code --ssh} names, or this machine. */
  static Host host(@Nullable String destination) {
    return destination == null || destination.isEmpty() ? Host.local() : Host.ssh(destination);
  }

  /** The host of {@code --ssh}, or else the site's. */
  public static Host host(@Nullable String destination, Site site) {
    return destination == null ? site.host() : host(destination);
  }

  public Host host(Site site) {
    return directory == null ? host(destination, site) : host(destination, site).in(directory);
  }

  /** Whether the commands go to another machine only because the site says so. */
  boolean isChosenBy(Site site) {
    return destination == null && site.ssh().isPresent();
  }

  /** The directory and the host, for a message. */
  String describe(Site site) {
    if (isThisMachine(site)) {
      return (directory == null ? System.getProperty("user.dir") : directory) + " on this machine";
    }
    return (directory == null ? "the home directory" : directory) + " on " + destination(site);
  }

  boolean isThisMachine(Site site) {
    return destination(site).isEmpty();
  }

  /** The options that a later command needs to reach the same jobs, whatever its site. */
  String toRepeat(Site site) {
    if (!isThisMachine(site)) {
      return " --ssh " + destination(site);
    }
    return SiteOptions.isInEnvironment() ? " --ssh ''" : "";
  }

  private String destination(Site site) {
    return destination == null ? site.ssh().orElse("") : destination;
  }
}
