package dev.jobwright.condor.internal.site;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.CondorSite;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;

/** The HTCondor settings of a job or a site, or empty ones if it has none. */
public final class CondorExtensions {
  private static final CondorOptions NO_OPTIONS = CondorOptions.builder().build();
  private static final CondorSite UNKNOWN_SITE = CondorSite.builder().build();

  private CondorExtensions() {}

  public static CondorOptions options(JobSpec job) {
    return job.extension(CondorOptions.class).orElse(NO_OPTIONS);
  }

  public static CondorSite site(Site site) {
    return site.extension(CondorSite.class).orElse(UNKNOWN_SITE);
  }
}
