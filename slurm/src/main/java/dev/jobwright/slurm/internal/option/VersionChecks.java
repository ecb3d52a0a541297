package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Version;
import java.util.Map;
import java.util.stream.Collectors;

/** Warns of options that only some versions of Slurm take as they are meant. */
public final class VersionChecks {
  /** Read only for a site that states its version. */
  private static final class Table {
    static final Map<String, String> RELEASES =
        ResourceFiles.of(file -> VersionChecks.class.getResourceAsStream(file))
            .table("newer-options.txt")
            .stream()
            .collect(Collectors.toUnmodifiableMap(row -> row.get(0), row -> row.get(1)));

    private Table() {}
  }

  private VersionChecks() {}

  public static void check(Site site, OptionList options) {
    for (RenderedOption option : options.all()) {
      checkKnown(site, option.name(), option.field(), options.report());
      if (option.name().equals("output") || option.name().equals("error")) {
        checkLog(site, option, options.report());
      }
    }
  }

  /** Warns if the site states a Slurm that lacks the option of this full name. */
  public static void checkKnown(Site site, String name, String field, Report report) {
    String stated = site.versions().get("slurm");
    if (stated == null) {
      return;
    }
    String release = Table.RELEASES.get(name);
    if (release != null && isBefore(stated, release)) {
      report.warning(
          SiteCode.OLD_VERSION,
          field,
          "--%s came with Slurm %s; the site has %s, which refuses or misreads it"
              .formatted(name, release, stated),
          "remove it, or correct the site's \"versions\"");
    }
  }

  /** Whether the site states a Slurm from before this release. */
  public static boolean statesOlder(Site site, String release) {
    String stated = site.versions().get("slurm");
    return stated != null && isBefore(stated, release);
  }

  private static void checkLog(Site site, RenderedOption log, Report report) {
    if (String.valueOf(log.value()).contains("\\\\") && !statesOlder(site, "25.11")) {
      report.warning(
          CoreCode.CANNOT_ENCODE,
          log.field(),
          "from 25.11 on, Slurm drops each backslash from a log's path, and so writes another file",
          "remove the backslash from the log and the workdir, or state an older Slurm in the"
              + " site's \"versions\"");
    }
  }

  private static boolean isBefore(String stated, String release) {
    Version first = Version.of(release);
    return Version.of(stated).isBefore(first.major(), first.minor(), first.patch());
  }
}
