package dev.jobwright.core.internal.model;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Version;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Warns of a site's programs that are older than Jobwright supports. */
public final class LeastVersions {
  private record Least(String version, String title) {}

  /** Read only for a site that states a version. */
  private static final class Table {
    static final Map<String, Least> BY_PROGRAM = new LinkedHashMap<>();

    static {
      ResourceFiles.of(file -> LeastVersions.class.getResourceAsStream(file))
          .table("least-versions.txt")
          .forEach(
              row ->
                  BY_PROGRAM.put(
                      row.get(0),
                      new Least(row.get(1), String.join(" ", row.subList(2, row.size())))));
    }

    private Table() {}
  }

  private LeastVersions() {}

  /** Returns the name, or throws if no least version is known for such a program. */
  public static String program(String name) {
    if (!Table.BY_PROGRAM.containsKey(name)) {
      throw Require.invalid(
          "versions",
          "no version of " + Report.quote(name) + " is checked",
          "use one of " + String.join(", ", Table.BY_PROGRAM.keySet()));
    }
    return name;
  }

  /** The warnings for all the versions that the site states. */
  public static List<Diagnostic> check(Site site) {
    Report report = new Report();
    site.versions().keySet().forEach(program -> check(site, program, report));
    return report.diagnostics();
  }

  /** Warns if the site states too old a version of this program. */
  public static void check(Site site, String program, Report report) {
    String stated = site.versions().get(program);
    if (stated == null) {
      return;
    }
    Least least = Objects.requireNonNull(Table.BY_PROGRAM.get(program));
    Version needed = Version.of(least.version());
    if (Version.of(stated).isBefore(needed.major(), needed.minor())) {
      report.warning(
          SiteCode.OLD_VERSION,
          "site.versions." + program,
          "the site has %s %s, which may reject or misread what is written for %s and later"
              .formatted(least.title(), stated, least.version()),
          "use a newer one and correct the site's \"versions\", or try a small job first");
    }
  }
}
