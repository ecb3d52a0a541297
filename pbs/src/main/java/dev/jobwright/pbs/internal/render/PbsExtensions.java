package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsSite;

/** The PBS settings of a job or a site, or empty ones if it has none. */
public final class PbsExtensions {
  private static final PbsOptions NO_OPTIONS = PbsOptions.builder().build();
  private static final PbsSite UNKNOWN_SITE = PbsSite.builder().build();

  private PbsExtensions() {}

  public static PbsOptions options(JobSpec job) {
    return job.extension(PbsOptions.class).orElse(NO_OPTIONS);
  }

  public static PbsSite site(Site site) {
    return site.extension(PbsSite.class).orElse(UNKNOWN_SITE);
  }
}
