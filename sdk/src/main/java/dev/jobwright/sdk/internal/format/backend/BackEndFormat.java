package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;

/**
 * The keys that one scheduler adds to the files. Every file that is read goes through these
 * methods, so they should add {@linkplain Codec#lazy lazy} codecs.
 */
interface BackEndFormat {
  void addJobKeys(Mapping<JobSpec, JobSpec.Builder> job);

  default void addStepKeys(Mapping<Step, Step.Builder> step) {}

  void addSiteKeys(Mapping<Site, Site.Builder> site);

  /** Its fields of a job that define something which other fields can refer to. */
  default List<String> referencedFields() {
    return List.of();
  }
}
