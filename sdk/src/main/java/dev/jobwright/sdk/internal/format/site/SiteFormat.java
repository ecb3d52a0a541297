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
              "The site has this name. The default is the file's name.",
              Codecs.TEXT,
              site -> Optional.of(site.name()),
              Site.Builder::name)
          // The other site's keys have been merged in before these are read.
          .key(
              "extends",
              "The site inherits the keys of this one: the name of a shipped site, or the"
                  + " path of a file.",
              Codecs.TEXT,
              site -> Optional.empty(),
              (site, other) -> site)
          .key(
              "notice",
              "Jobwright shows this text as a note for every job.",
              Codecs.TEXT,
              Site::notice,
              Site.Builder::notice)
          .key(
              "scheduler",
              "The site runs this scheduler. It is the default for `--on` and `--to`.",
              Codec.lazy(SiteFormat::schedulers),
              Site::scheduler,
              Site.Builder::scheduler)
          .key(
              "ssh",
              "The scheduler's commands run on this SSH host. It is the default for `--ssh`.",
              Codecs.TEXT,
              Site::ssh,
              Site.Builder::ssh)
          .key(
              "defaults",
              "Jobs get these keys unless they set them.",
              Codec.lazy(() -> SiteDefaultsFormat.DEFAULTS),
              Site::defaults,
              Site.Builder::defaults)
          .defaulted(
              "partial",
              "The cluster has more queues, nodes and names than the file lists, so unknown"
                  + " names are accepted.",
              Codecs.FLAG,
              Site::partial,
              Site.Builder::partial)
          .entries(
              "versions",
              "The site has these versions of `slurm`, `htcondor`, `gridengine`, `pbs`,"
                  + " `podman`, `apptainer`, `singularity` and `bash`.",
              Codecs.table(Codecs.TEXT),
              Site::versions,
              Site.Builder::version)
          .each(
              "required",
              "Every job must set these fields.",
              Codecs.oneOrMore(Codecs.choice(Site.Requirement.class)),
              Site::required,
              Site.Builder::require)
          .defaulted(
              "nodes",
              "The site has these groups of identical nodes, or of HTCondor slots.",
              Codecs.list(HardwareFormat.NODES),
              Site::nodeGroups,
              Site.Builder::nodeGroups)
          .defaulted(
              "queues",
              "The site has these queues (partitions, in Slurm). Their order is the order of"
                  + " preference for GPU jobs.",
              Codecs.list(HardwareFormat.QUEUE),
              Site::queues,
              Site.Builder::queues)
          .alias("partitions", "queues")
          .each(
              "rules",
              "These limits and options apply only to some jobs, chosen by queue, QOS or"
                  + " size.",
              Codecs.list(RuleFormat.RULE),
              Site::rules,
              Site.Builder::rule)
          .key(
              "scratch",
              "Scratch directories are created in this directory on each node's local disk.",
              Codecs.PATH,
              Site::scratch,
              Site.Builder::scratch)
          .count(
              "maxQueuedJobs",
              "A user may queue this many jobs. Each task of an array counts.",
              Site::maxQueuedJobs,
              Site.Builder::maxQueuedJobs)
          .each(
              "setup",
              "This set-up runs before each job's own.",
              SetupFormat.SETUP,
              Site::setup,
              (site, setup) -> site.setup(setup))
          .entries(
              "gpuAliases",
              "Each GPU model that jobs name is replaced by the site's name for it, as in"
                  + " `a100: a100_80gb`.",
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
