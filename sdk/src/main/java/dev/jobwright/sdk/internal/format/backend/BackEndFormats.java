package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;

/** Adds the keys of every scheduler, in the order in which they are written to a file. */
public final class BackEndFormats {
  private static final List<BackEndFormat> ALL =
      List.of(new SlurmFormat(), new CondorFormat(), new GridEngineFormat(), new PbsFormat());

  private BackEndFormats() {}

  public static Mapping<JobSpec, JobSpec.Builder> jobKeys(Mapping<JobSpec, JobSpec.Builder> job) {
    for (BackEndFormat format : ALL) {
      format.addJobKeys(job);
    }
    return job;
  }

  public static Mapping<Step, Step.Builder> stepKeys(Mapping<Step, Step.Builder> step) {
    for (BackEndFormat format : ALL) {
      format.addStepKeys(step);
    }
    return step;
  }

  public static Mapping<Site, Site.Builder> siteKeys(Mapping<Site, Site.Builder> site) {
    for (BackEndFormat format : ALL) {
      format.addSiteKeys(site);
    }
    return site;
  }

  /** The fields of a job that define something which other fields can refer to. */
  public static List<String> referencedFields() {
    return ALL.stream().flatMap(format -> format.referencedFields().stream()).toList();
  }
}
