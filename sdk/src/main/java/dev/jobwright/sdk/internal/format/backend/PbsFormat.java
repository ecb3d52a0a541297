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
        "What only PBS knows.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(PbsOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "pbs",
        "What is particular to the site's PBS.",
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
                "Job-wide resources, for -l.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::resources,
                PbsOptions.Builder::resource)
            .entries(
                "chunkResources",
                "Resources for each chunk of select.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::chunkResources,
                PbsOptions.Builder::chunkResource)
            .entries(
                "attributes",
                "Attributes, for -W.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::attributes,
                PbsOptions.Builder::attribute)
            .entries(
                "options",
                "Other options of qsub, by their letter. A flag has the value true.",
                Codecs.table(Codecs.TEXT),
                PbsOptions::options,
                PbsOptions.Builder::option)
            .key(
                "rerunnable",
                "Whether PBS may start the job again after a node failure or a preemption.",
                Codecs.FLAG,
                PbsOptions::rerunnable,
                PbsOptions.Builder::rerunnable);
  }

  private static final class SiteKeys {
    static final Codec<PbsSite> SITE =
        Mapping.of(PbsSite::builder, PbsSite.Builder::build)
            .key(
                "gpuResource",
                "The chunk resource that counts GPUs; ngpus if absent.",
                Codecs.TEXT,
                PbsSite::gpuResource,
                PbsSite.Builder::gpuResource)
            .key(
                "gpuModelResource",
                "The chunk resource that names a GPU's model, such as gpu_type.",
                Codecs.TEXT,
                PbsSite::gpuModelResource,
                PbsSite.Builder::gpuModelResource)
            .key(
                "diskResource",
                "The chunk resource for a node's local disk.",
                Codecs.TEXT,
                PbsSite::diskResource,
                PbsSite.Builder::diskResource)
            .key(
                "qosResource",
                "The job-wide resource that takes a job's qos, such as job_priority.",
                Codecs.TEXT,
                PbsSite::qosResource,
                PbsSite.Builder::qosResource)
            .key(
                "accountOption",
                "Whether a job's account is passed with -A or, as a project, with -P.",
                Codecs.choice(PbsSite.AccountOption.class),
                PbsSite::accountOption,
                PbsSite.Builder::accountOption)
            .defaulted(
                "wholeNodes",
                "Whether every chunk is a whole node, and so names no CPUs, memory or GPUs.",
                Codecs.FLAG,
                PbsSite::wholeNodes,
                PbsSite.Builder::wholeNodes)
            .count(
                "maxArraySize",
                "The most tasks that PBS takes in one array.",
                PbsSite::maxArraySize,
                PbsSite.Builder::maxArraySize);
  }
}
