package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.gridengine.ParallelEnvironment;
import dev.jobwright.gridengine.ResourceName;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.Optional;

/** The key {@code gridengine} of a job and a site. */
final class GridEngineFormat implements BackEndFormat {
  @Override
  public void addJobKeys(Mapping<JobSpec, JobSpec.Builder> job) {
    job.key(
        "gridengine",
        "What only Grid Engine knows.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(GridEngineOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "gridengine",
        "The names that the site has chosen in its Grid Engine.",
        Codec.lazy(() -> SiteKeys.SITE),
        spec -> spec.extension(GridEngineSite.class),
        Site.Builder::with);
  }

  // The nested classes are initialized only when a file has the key.
  private static final class JobKeys {
    static final Codec<GridEngineOptions> JOB =
        Mapping.of(GridEngineOptions::builder, GridEngineOptions.Builder::build)
            .key(
                "parallelEnvironment",
                "The parallel environment, in place of the one that would be chosen.",
                Codecs.TEXT,
                GridEngineOptions::parallelEnvironment,
                GridEngineOptions.Builder::parallelEnvironment)
            .key(
                "project",
                "The project, for -P.",
                Codecs.TEXT,
                GridEngineOptions::project,
                GridEngineOptions.Builder::project)
            .entries(
                "resources",
                "Further resources, for -l.",
                Codecs.table(Codecs.TEXT),
                GridEngineOptions::resources,
                GridEngineOptions.Builder::resource)
            .each(
                "options",
                "Further options of qsub, each as it would follow #$, such as -m be.",
                Codecs.oneOrMore(Codecs.TEXT),
                GridEngineOptions::options,
                GridEngineOptions.Builder::option);
  }

  private static final class SiteKeys {
    private static final Codec<ResourceName> RESOURCE =
        Mapping.from(ResourceName.of("none", ResourceName.Per.SLOT))
            .required(
                "name",
                "Its name in qconf -sc.",
                Codecs.TEXT,
                ResourceName::name,
                (resource, name) -> ResourceName.of(name, resource.per()))
            .required(
                "per",
                "What an amount is counted for.",
                Codecs.choice(ResourceName.Per.class),
                ResourceName::per,
                (resource, per) -> ResourceName.of(resource.name(), per));

    private static final Codec<ParallelEnvironment> ENVIRONMENT =
        Mapping.from(ParallelEnvironment.of("none", "1"))
            .required(
                "name",
                "Its name in qconf -spl.",
                Codecs.TEXT,
                ParallelEnvironment::name,
                (placeholder, name) -> ParallelEnvironment.of(name, "1"))
            .required(
                "allocationRule",
                "pe_slots, fill_up, round_robin, or the slots on each node.",
                Codecs.TEXT,
                environment -> environment.allocationRule().replace("$", ""),
                (named, rule) -> ParallelEnvironment.of(named.name(), rule))
            .count(
                "maxSlots",
                "The most slots that it has.",
                ParallelEnvironment::maxSlots,
                ParallelEnvironment::withMaxSlots)
            .key(
                "controlsSlaves",
                "Whether Grid Engine starts tasks on a job's other nodes; true if absent.",
                Codecs.FLAG,
                environment -> environment.controlsSlaves() ? Optional.empty() : Optional.of(false),
                ParallelEnvironment::withControlsSlaves)
            .defaulted(
                "queues",
                "The queues that offer it; all if absent.",
                Codecs.NAMES,
                ParallelEnvironment::queues,
                ParallelEnvironment::withQueues);

    static final Codec<GridEngineSite> SITE =
        Mapping.of(GridEngineSite::builder, GridEngineSite.Builder::build)
            .each(
                "parallelEnvironments",
                "The parallel environments. Of several that suit a job equally, the first is"
                    + " chosen.",
                Codecs.list(ENVIRONMENT),
                GridEngineSite::parallelEnvironments,
                GridEngineSite.Builder::parallelEnvironment)
            .key(
                "memory",
                "The resource for memory.",
                RESOURCE,
                GridEngineSite::memory,
                GridEngineSite.Builder::memory)
            .key(
                "gpus",
                "The resource for GPUs.",
                RESOURCE,
                GridEngineSite::gpus,
                GridEngineSite.Builder::gpus)
            .key(
                "disk",
                "The resource for a node's local disk.",
                RESOURCE,
                GridEngineSite::disk,
                GridEngineSite.Builder::disk)
            .entries(
                "gpuModels",
                "The options that select each model of GPU, such as -l gpu_type=a100.",
                Codecs.table(Codecs.TEXT),
                GridEngineSite::gpuModels,
                GridEngineSite.Builder::gpuModel)
            .key(
                "exclusive",
                "The options that keep other jobs off a job's nodes, such as -l exclusive=true.",
                Codecs.TEXT,
                GridEngineSite::exclusive,
                GridEngineSite.Builder::exclusive)
            .defaulted(
                "accountIsProject",
                "Whether a job's account is a project, for -P. Otherwise it goes to -A.",
                Codecs.FLAG,
                GridEngineSite::accountIsProject,
                GridEngineSite.Builder::accountIsProject)
            .defaulted(
                "projects",
                "The projects that jobs may name; any if absent.",
                Codecs.NAMES,
                GridEngineSite::projects,
                GridEngineSite.Builder::projects)
            .count(
                "maxArrayTasks",
                "The most tasks that Grid Engine takes in one array. A longer one is queued in"
                    + " parts.",
                GridEngineSite::maxArrayTasks,
                GridEngineSite.Builder::maxArrayTasks);
  }
}
