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
        "Set options that only Grid Engine has.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(GridEngineOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "gridengine",
        "These settings describe the site's Grid Engine.",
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
                "Use this parallel environment (`-pe`). By default Jobwright chooses one that"
                    + " suits `resources`.",
                Codecs.TEXT,
                GridEngineOptions::parallelEnvironment,
                GridEngineOptions.Builder::parallelEnvironment)
            .key(
                "project",
                "Run under this project (`-P`).",
                Codecs.TEXT,
                GridEngineOptions::project,
                GridEngineOptions.Builder::project)
            .entries(
                "resources",
                "Request these extra resources (`-l`).",
                Codecs.table(Codecs.TEXT),
                GridEngineOptions::resources,
                GridEngineOptions.Builder::resource)
            .each(
                "options",
                "Pass any other `qsub` options, each written as it would follow `#$`, such as"
                    + " `-m be`.",
                Codecs.oneOrMore(Codecs.TEXT),
                GridEngineOptions::options,
                GridEngineOptions.Builder::option);
  }

  private static final class SiteKeys {
    private static final Codec<ResourceName> RESOURCE =
        Mapping.from(ResourceName.of("none", ResourceName.Per.SLOT))
            .required(
                "name",
                "The resource has this name in `qconf -sc`.",
                Codecs.TEXT,
                ResourceName::name,
                (resource, name) -> ResourceName.of(name, resource.per()))
            .required(
                "per",
                "Grid Engine counts an amount per slot, per job or per node.",
                Codecs.choice(ResourceName.Per.class),
                ResourceName::per,
                (resource, per) -> ResourceName.of(resource.name(), per));

    private static final Codec<ParallelEnvironment> ENVIRONMENT =
        Mapping.from(ParallelEnvironment.of("none", "1"))
            .required(
                "name",
                "The environment has this name in `qconf -spl`.",
                Codecs.TEXT,
                ParallelEnvironment::name,
                (placeholder, name) -> ParallelEnvironment.of(name, "1"))
            .required(
                "allocationRule",
                "It places slots by this rule: `pe_slots`, `fill_up`, `round_robin`, or a"
                    + " number of slots per node.",
                Codecs.TEXT,
                environment -> environment.allocationRule().replace("$", ""),
                (named, rule) -> ParallelEnvironment.of(named.name(), rule))
            .count(
                "maxSlots",
                "It has this many slots.",
                ParallelEnvironment::maxSlots,
                ParallelEnvironment::withMaxSlots)
            .key(
                "controlsSlaves",
                "Grid Engine starts the tasks on a job's other nodes (`control_slaves`). The"
                    + " default is true.",
                Codecs.FLAG,
                environment -> environment.controlsSlaves() ? Optional.empty() : Optional.of(false),
                ParallelEnvironment::withControlsSlaves)
            .defaulted(
                "queues",
                "These queues offer it. By default all do.",
                Codecs.NAMES,
                ParallelEnvironment::queues,
                ParallelEnvironment::withQueues);

    static final Codec<GridEngineSite> SITE =
        Mapping.of(GridEngineSite::builder, GridEngineSite.Builder::build)
            .each(
                "parallelEnvironments",
                "The site has these parallel environments, in order of preference. Without them"
                    + " Jobwright guesses `smp` for one node and `mpi` for more.",
                Codecs.list(ENVIRONMENT),
                GridEngineSite::parallelEnvironments,
                GridEngineSite.Builder::parallelEnvironment)
            .key(
                "memory",
                "Jobs request memory with this resource. Without it Jobwright guesses"
                    + " `mem_free` per slot.",
                RESOURCE,
                GridEngineSite::memory,
                GridEngineSite.Builder::memory)
            .key(
                "gpus",
                "Jobs request GPUs with this resource. Without it Jobwright guesses `gpu` per"
                    + " node.",
                RESOURCE,
                GridEngineSite::gpus,
                GridEngineSite.Builder::gpus)
            .key(
                "disk",
                "Jobs request local disk space with this resource. Without it they request"
                    + " none.",
                RESOURCE,
                GridEngineSite::disk,
                GridEngineSite.Builder::disk)
            .entries(
                "gpuModels",
                "These options select each GPU model, such as `a100: -l gpu_type=a100`.",
                Codecs.table(Codecs.TEXT),
                GridEngineSite::gpuModels,
                GridEngineSite.Builder::gpuModel)
            .key(
                "exclusive",
                "These options keep other jobs off a job's nodes. Without them Jobwright"
                    + " guesses `-l exclusive=true`.",
                Codecs.TEXT,
                GridEngineSite::exclusive,
                GridEngineSite.Builder::exclusive)
            .defaulted(
                "accountIsProject",
                "A job's `account` is passed as a project (`-P`) instead of with `-A`.",
                Codecs.FLAG,
                GridEngineSite::accountIsProject,
                GridEngineSite.Builder::accountIsProject)
            .defaulted(
                "projects",
                "Jobs may name only these projects. By default they may name any.",
                Codecs.NAMES,
                GridEngineSite::projects,
                GridEngineSite.Builder::projects)
            .count(
                "maxArrayTasks",
                "Grid Engine accepts this many tasks in one array (`max_aj_tasks`). A larger"
                    + " array is queued in parts. The default is 75,000.",
                GridEngineSite::maxArrayTasks,
                GridEngineSite.Builder::maxArrayTasks);
  }
}
