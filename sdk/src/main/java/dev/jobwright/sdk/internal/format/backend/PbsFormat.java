package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.PbsSite;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;

/** The key {@code pbs} of a job and a site. */
final class PbsFormat implements BackEndFormat {
  @Override
  public void addJobKeys(Mapping<JobSpec, JobSpec.Builder> job) {
    job.key(
        "pbs",
        "Set options that only PBS has.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(PbsOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "pbs",
        "These settings describe the site's PBS.",
        Codec.lazy(() -> SiteKeys.SITE),
        spec -> spec.extension(PbsSite.class),
        Site.Builder::with);
  }

  // The nested classes are initialized only when a file has the key.
  private static final class JobKeys {
    static final Codec<PbsOptions> JOB =
        Mapping.of(PbsOptions::builder, PbsOptions.Builder::build)
            .entries(
                "resources",
                "Request these job-wide resources (`-l`).",
                Codecs.table(Codecs.TEXT),
                PbsOptions::resources,
                PbsOptions.Builder::resource)
            .entries(
                "chunkResources",
                "Add these resources to each chunk of `select`.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::chunkResources,
                PbsOptions.Builder::chunkResource)
            .entries(
                "attributes",
                "Set these attributes (`-W`).",
                Codecs.table(Codecs.TEXT),
                PbsOptions::attributes,
                PbsOptions.Builder::attribute)
            .entries(
                "options",
                "Pass any other `qsub` options by their letter, such as `{m: ae, h: true}`.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::options,
                PbsOptions.Builder::option)
            .key(
                "rerunnable",
                "Let PBS rerun the job after a node failure or preemption (`-r`). The default"
                    + " is the server's.",
                Codecs.FLAG,
                PbsOptions::rerunnable,
                PbsOptions.Builder::rerunnable);
  }

  private static final class SiteKeys {
    static final Codec<PbsSite> SITE =
        Mapping.of(PbsSite::builder, PbsSite.Builder::build)
            .key(
                "gpuResource",
                "This chunk resource counts GPUs. The default is `ngpus`.",
                Codecs.TEXT,
                PbsSite::gpuResource,
                PbsSite.Builder::gpuResource)
            .key(
                "gpuModelResource",
                "This chunk resource selects a GPU model, such as `gpu_type`.",
                Codecs.TEXT,
                PbsSite::gpuModelResource,
                PbsSite.Builder::gpuModelResource)
            .key(
                "diskResource",
                "Jobs request local disk space with this chunk resource.",
                Codecs.TEXT,
                PbsSite::diskResource,
                PbsSite.Builder::diskResource)
            .key(
                "qosResource",
                "A job's `qos` is written to this job-wide resource, such as `job_priority`.",
                Codecs.TEXT,
                PbsSite::qosResource,
                PbsSite.Builder::qosResource)
            .key(
                "accountOption",
                "A job's `account` is passed as an account (`-A`) or as a project (`-P`). The"
                    + " default is `account`.",
                Codecs.choice(PbsSite.AccountOption.class),
                PbsSite::accountOption,
                PbsSite.Builder::accountOption)
            .defaulted(
                "wholeNodes",
                "Every chunk is a whole node, so `select` names no CPUs, memory or GPUs.",
                Codecs.FLAG,
                PbsSite::wholeNodes,
                PbsSite.Builder::wholeNodes)
            .count(
                "maxArrayTasks",
                "PBS accepts this many tasks in one array. A larger array is queued in parts."
                    + " The default is 10,000.",
                PbsSite::maxArrayTasks,
                PbsSite.Builder::maxArrayTasks);
  }
}
