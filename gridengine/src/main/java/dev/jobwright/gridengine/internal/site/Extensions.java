package dev.jobwright.gridengine.internal.site;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.GridEngineSite;

/** Grid Engine's part of a job or a site, which may be absent. */
public final class Extensions {
  private static final GridEngineOptions NO_OPTIONS = GridEngineOptions.builder().build();
  private static final GridEngineSite NO_NAMES = GridEngineSite.builder().build();

  private Extensions() {}

  public static GridEngineOptions of(JobSpec job) {
    return job.extension(GridEngineOptions.class).orElse(NO_OPTIONS);
  }

  public static GridEngineSite of(Site site) {
    return site.extension(GridEngineSite.class).orElse(NO_NAMES);
  }

  /** Warns that a request has the usual name, since the site's key for it is absent. */
  static void warnOfGuess(String field, String guess, String key, Report report) {
    report.warning(
        SiteCode.SITE_CHOICE,
        field,
        "each site has its own name for this, and " + guess + " is a guess",
        "give a site with gridengine."
            + key
            + ", such as the one that \"jobwright site probe\" writes");
  }
}
