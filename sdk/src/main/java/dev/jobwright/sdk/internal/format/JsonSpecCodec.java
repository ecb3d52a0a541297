package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.resume.SpecCodec;

/** Lets core keep a run's jobs and site in the run's folder. */
public final class JsonSpecCodec implements SpecCodec {
  /** For the service loader. */
  public JsonSpecCodec() {}

  @Override
  public String write(JobSpec job) {
    return SpecJson.write(job);
  }

  @Override
  public String write(Site site) {
    return SpecJson.write(site);
  }

  @Override
  public JobSpec readJob(String file, String json) {
    return SpecJson.read(file, json, JobSpec.class);
  }

  @Override
  public Site readSite(String file, String json) {
    return SpecJson.read(file, json, Site.class);
  }
}
