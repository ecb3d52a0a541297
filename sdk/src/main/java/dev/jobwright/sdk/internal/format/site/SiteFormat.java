package dev.jobwright.sdk.internal.format.site;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.spi.RefusedSchedulers;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.sdk.internal.format.backend.BackEndFormats;
import dev.jobwright.sdk.internal.format.common.ContainerFormat;
import dev.jobwright.sdk.internal.format.common.FileFormat;
import dev.jobwright.sdk.internal.format.common.MpiFormat;
import dev.jobwright.sdk.internal.format.common.SetupFormat;
import dev.jobwright.sdk.internal.format.job.SiteDefaultsFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.Map;
import java.util.Optional;

/** The keys of a site. */
public final class SiteFormat {

  private static final Codec<Site> SITE =
      Mapping.of(() -> Site.builder("site"), Site.Builder::build)
          .key(
              "name",
              "The site's name; the file's if absent.",
              Codecs.TEXT,
              site -> Optional.of(site.name()),
              Site.Builder::name)
          // The other site's keys have been merged in before these are read.
          .key(
              "extends",
              "The site that this one builds on: a shipped one's name, or a file's path.",
              Codecs.TEXT,
              site -> Optional.empty(),
              (site, other) -> site)
          .key(
              "notice",
              "What every job's user is told in a note, such as where this file comes from.",
              Codecs.TEXT,
              Site::notice,
              Site.Builder::notice)
          .key(
              "scheduler",
              "The scheduler that runs its jobs: the default of --on and --to.",
              Codec.lazy(SiteFormat::schedulers),
              Site::scheduler,
              Site.Builder::scheduler)
          .key(
              "ssh",
              "Where ssh reaches the scheduler's commands: the default of --ssh.",
              Codecs.TEXT,
              Site::ssh,
              Site.Builder::ssh)
          .key(
              "defaults",
              "Keys of a job, for each job that names none, at every depth.",
              Codec.lazy(() -> SiteDefaultsFormat.DEFAULTS),
              Site::defaults,
              Site.Builder::defaults)
          .defaulted(
              "partial",
              "Whether the cluster has more queues, nodes and names than are listed.",
              Codecs.FLAG,
              Site::partial,
              Site.Builder::partial)
          .entries(
              "versions",
              "The versions of slurm, htcondor, gridengine, pbs, podman, apptainer, singularity"
                  + " and bash.",
              Codecs.table(Codecs.TEXT),
              Site::versions,
              Site.Builder::version)
          .each(
              "required",
              "The fields that every job must have.",
              Codecs.oneOrMore(Codecs.choice(Site.Requirement.class)),
              Site::required,
              Site.Builder::require)
          .each(
              "nodes",
              "The nodes or slots, in groups of like ones.",
              Codecs.list(HardwareFormat.NODES),
              Site::nodeGroups,
              Site.Builder::nodeGroup)
          .each(
              "queues",
              "The queues (Slurm's partitions), in the order in which they are tried for GPUs.",
              Codecs.list(HardwareFormat.QUEUE),
              Site::queues,
              Site.Builder::queue)
          .alias("partitions", "queues")
          .each(
              "rules",
              "Limits and options that depend on a job's queue, QOS or size.",
              Codecs.list(RuleFormat.RULE),
              Site::rules,
              Site.Builder::rule)
          .key(
              "scratch",
              "The folder on each node's own disk under which jobs' scratch is made.",
              Codecs.PATH,
              Site::scratch,
              Site.Builder::scratch)
          .count(
              "maxQueuedJobs",
              "How many jobs a user may have queued; each task of an array counts.",
              Site::maxQueuedJobs,
              Site.Builder::maxQueuedJobs)
          .each(
              "setup",
              "Set-up that runs before every job's own.",
              SetupFormat.SETUP,
              Site::setup,
              (site, setup) -> site.setup(setup))
          .entries(
              "gpuAliases",
              "The site's own names for GPU models.",
              Codecs.table(Codecs.TEXT),
              Site::gpuAliases,
              Site.Builder::gpuAlias)
          .and(BackEndFormats::siteKeys)
          .and(MpiFormat::siteKeys)
          .and(ContainerFormat::siteKeys);

  public static final FileFormat<Site> FORMAT =
      new FileFormat<>(
          Site.class, SITE, (site, origin) -> site.toBuilder().with(origin).build(), Map::of);

  private SiteFormat() {}

  private static Codec<String> schedulers() {
    Codec<String> known =
        Codecs.choice(Services.schedulers().stream().map(SchedulerProvider::id).toList(), id -> id);
    return Codec.of(
        (node, at) -> {
          RefusedSchedulers.check("", Codecs.TEXT.read(node, at));
          return known.read(node, at);
        },
        known::write,
        known.schema());
  }
}
