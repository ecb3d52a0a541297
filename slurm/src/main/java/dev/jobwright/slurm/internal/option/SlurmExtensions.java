package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmSite;

/** The Slurm settings of a job or a site, or empty ones if it has none. */
public final class SlurmExtensions {
  private static final SlurmOptions NO_OPTIONS = SlurmOptions.builder().build();
  private static final SlurmSite UNKNOWN_SITE = SlurmSite.builder().build();

  private SlurmExtensions() {}

  public static SlurmOptions options(JobSpec job) {
    return job.extension(SlurmOptions.class).orElse(NO_OPTIONS);
  }

  public static SlurmSite site(Site site) {
    return site.extension(SlurmSite.class).orElse(UNKNOWN_SITE);
  }
}
