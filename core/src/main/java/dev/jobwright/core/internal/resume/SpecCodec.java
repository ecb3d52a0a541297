package dev.jobwright.core.internal.resume;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;

/** Writes specs for a run's folder and reads them back. The SDK provides this service. */
public interface SpecCodec {
  /** One line of JSON, in the job file's form. */
  String write(JobSpec job);

  String write(Site site);

  /** Throws {@link RefusedException}, which names the file, if the text is damaged. */
  JobSpec readJob(String file, String json);

  Site readSite(String file, String json);
}
