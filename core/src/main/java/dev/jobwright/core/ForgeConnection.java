package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Optional;

/**
 * What a user types into Forge's remote client, once, to accept reverse connections from a site.
 */
@AutoValue
public abstract class ForgeConnection {
  ForgeConnection() {}

  /** The "Connection Name": the site's. */
  public abstract String connectionName();

  /** The "Host Name": {@code user@host}. */
  public abstract String hostName();

  /** The "Remote Installation Directory". */
  public abstract String installationDirectory();

  /**
   * The settings for one user of a site.
   *
   * @throws RefusedException if the site's {@link ForgeSite} lacks the host or the directory
   */
  public static ForgeConnection to(Site site, String user) {
    Report report = new Report(site);
    Optional<ForgeSite> forge = site.extension(ForgeSite.class);
    String host = needed(forge.flatMap(ForgeSite::host), "forge.host", report);
    String directory = needed(forge.flatMap(ForgeSite::directory), "forge.directory", report);
    if (!user.matches("\\S+")) {
      report.error(
          CoreCode.INVALID_VALUE,
          "user",
          Report.quote(user) + " is not a login name",
          "give the name with which you log in to the site");
    }
    report.orThrow();
    return new AutoValue_ForgeConnection(site.name(), user + "@" + host, directory);
  }

  /** Three lines, labelled as in the client's dialog. */
  public final String text() {
    return "Connection Name: "
        + connectionName()
        + "\nHost Name: "
        + hostName()
        + "\nRemote Installation Directory: "
        + installationDirectory()
        + "\n";
  }

  private static String needed(Optional<String> value, String field, Report report) {
    if (value.isEmpty()) {
      report.error(
          CoreCode.MISSING_VALUE, field, "the remote client needs this", "add it to the site");
    }
    return value.orElse("");
  }
}
