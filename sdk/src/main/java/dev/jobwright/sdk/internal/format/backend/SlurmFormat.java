package dev.jobwright.sdk.internal.format.backend;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.slurm.Dependency;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.MemorySpelling;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.WarningSignal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The key {@code slurm} of a job, a step and a site. */
final class SlurmFormat implements BackEndFormat {

  @Override
  public void addJobKeys(Mapping<JobSpec, JobSpec.Builder> job) {
    job.key(
        "slurm",
        "Set options that only Slurm has.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(SlurmOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addStepKeys(Mapping<Step, Step.Builder> step) {
    step.key(
        "slurm",
        "Set options of the step that only Slurm has.",
        Codec.lazy(() -> JobKeys.STEP),
        spec -> spec.extension(SlurmStep.class),
        Step.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "slurm",
        "These settings describe the site's Slurm.",
        Codec.lazy(() -> SiteKeys.SITE),
        spec -> spec.extension(SlurmSite.class),
        Site.Builder::with);
  }

  @Override
  public List<String> referencedFields() {
    return List.of("slurm.components");
  }

  // The nested classes are initialized only when a file has the key.
  private static final class JobKeys {
    private static final Codec<WarningSignal> SIGNAL =
        Mapping.from(WarningSignal.of(WarningSignal.Name.USR1, Duration.ofSeconds(1)))
            .required(
                "name",
                "Send this signal, such as `USR2`.",
                Codecs.signal(WarningSignal.Name.class),
                WarningSignal::name,
                (signal, name) -> WarningSignal.of(name, signal.before()))
            .required(
                "before",
                "Send it this long before the time limit, for example `5m`.",
                ResourcesFormat.TIME,
                signal -> TimeLimit.of(signal.before()),
                (signal, time) ->
                    WarningSignal.of(signal.name(), time.duration().orElse(Duration.ZERO)));

    /** A key with no value is a flag. */
    private static final Codec<Optional<String>> OPTION_VALUE =
        Codec.of(
            JobKeys::optionValue,
            value ->
                value.isPresent() && !value.get().equals("true")
                    ? Codecs.TEXT.write(value.get())
                    : Node.Scalar.bare(value.orElse("null")),
            Map.of("type", List.of("string", "number", "boolean", "null")));

    private static final Codec<List<NativeOption>> OPTIONS =
        Codecs.namedItems(OPTION_VALUE, JobKeys::option, NativeOption::name, JobKeys::valueOf);

    private static final Codec<SlurmComponent> COMPONENT =
        Mapping.from(SlurmComponent.of(Resources.none()))
            .and(
                ResourcesFormat.keys(
                    "component",
                    SlurmComponent::resources,
                    part -> part,
                    (part, resources) -> SlurmComponent.of(resources)))
            .defaulted(
                "queue",
                "Run the component in one of these partitions. The default is the job's.",
                Codecs.NAMES,
                SlurmComponent::queues,
                (part, queues) -> part.withQueue(queues.toArray(String[]::new)))
            .alias("partition", "queue")
            .defaulted(
                "slurm",
                "Set Slurm options for this component only.",
                options(),
                SlurmComponent::options,
                SlurmComponent::withOptions);

    static final Codec<SlurmOptions> JOB =
        options()
            .key(
                "signal",
                "Signal the running steps shortly before the time limit (`--signal`).",
                SIGNAL,
                SlurmOptions::signal,
                SlurmOptions.Builder::signal)
            .each(
                "components",
                "Make the job heterogeneous by adding these components. The job's own resources"
                    + " are component 0.",
                Codecs.list(COMPONENT),
                SlurmOptions::components,
                SlurmOptions.Builder::component);

    static final Codec<SlurmStep> STEP =
        Mapping.from(SlurmStep.onComponents(0))
            .required(
                "components",
                "Run the step on these components of a heterogeneous job. The job's own"
                    + " resources are component 0.",
                Codecs.oneOrMore(Codecs.INTEGER),
                SlurmStep::components,
                (placeholder, components) ->
                    SlurmStep.onComponents(
                        components.stream().mapToInt(Integer::intValue).toArray()));

    private static Mapping<SlurmOptions, SlurmOptions.Builder> options() {
      return Mapping.of(SlurmOptions::builder, SlurmOptions.Builder::build)
          .key(
              "gpuSpelling",
              "Request GPUs with this option. The default is the site's, or else follows from"
                  + " `gpus.per`.",
              Codecs.choice(GpuSpelling.class),
              SlurmOptions::gpuSpelling,
              SlurmOptions.Builder::gpuSpelling)
          .each(
              "gres",
              "Request these generic resources as well as the GPUs, such as `nvme:100`"
                  + " (`--gres`).",
              Codecs.NAMES,
              SlurmOptions::gres,
              SlurmOptions.Builder::gres)
          .key(
              "constraint",
              "Require these node features (`--constraint`).",
              Codecs.TEXT,
              SlurmOptions::constraint,
              SlurmOptions.Builder::constraint)
          .key(
              "reservation",
              "Run in this reservation (`--reservation`).",
              Codecs.TEXT,
              SlurmOptions::reservation,
              SlurmOptions.Builder::reservation)
          .each(
              "clusters",
              "Run on any one of these clusters (`--clusters`).",
              Codecs.NAMES,
              SlurmOptions::clusters,
              SlurmOptions.Builder::cluster)
          .key(
              "hint",
              "Bind tasks by this hint (`--hint`).",
              Codecs.choice(SlurmOptions.Hint.class),
              SlurmOptions::hint,
              SlurmOptions.Builder::hint)
          .count(
              "tasksPerCore",
              "Run at most this many tasks on one core (`--ntasks-per-core`).",
              SlurmOptions::tasksPerCore,
              SlurmOptions.Builder::tasksPerCore)
          .each(
              "mailOn",
              "Send mail on these events (`--mail-type`).",
              Codecs.oneOrMore(Codecs.choice(SlurmOptions.MailEvent.class)),
              SlurmOptions::mailOn,
              (builder, event) -> builder.mailOn(event))
          .key(
              "mailTo",
              "Send the mail to this address (`--mail-user`).",
              Codecs.TEXT,
              SlurmOptions::mailTo,
              SlurmOptions.Builder::mailTo)
          .key(
              "requeue",
              "Let Slurm requeue the job, for example after a node failure. The default is"
                  + " the cluster's.",
              Codecs.FLAG,
              SlurmOptions::requeue,
              SlurmOptions.Builder::requeue)
          .defaulted(
              "loginEnv",
              "Give the job your login environment (`--get-user-env`).",
              Codecs.FLAG,
              SlurmOptions::loginEnv,
              SlurmOptions.Builder::loginEnv)
          .each(
              "exportOnly",
              "Pass only these variables of the submitter to the job (`--export`).",
              Codecs.NAMES,
              SlurmOptions::exportOnly,
              (builder, name) -> builder.exportOnly(name))
          .key(
              "waitAllNodes",
              "Start only when all nodes are ready (`--wait-all-nodes`). The default is the"
                  + " cluster's.",
              Codecs.FLAG,
              SlurmOptions::waitAllNodes,
              SlurmOptions.Builder::waitAllNodes)
          .key(
              "dependency",
              "Wait for this dependency, such as `afterok:41` (`--dependency`).",
              Codecs.parsed(Dependency::parse),
              SlurmOptions::dependency,
              SlurmOptions.Builder::dependency)
          .each(
              "options",
              "Pass any other `sbatch` options, named without dashes, such as `{licenses:"
                  + " \"solver:1\", hold: true}`.",
              OPTIONS,
              SlurmOptions::options,
              SlurmOptions.Builder::option);
    }

    /** A tree's true is a flag. Its other values may have been spelt otherwise. */
    private static Optional<String> optionValue(Node node, Reading at) {
      if (node instanceof Node.Converted flag && flag.text().equals("true")) {
        return Optional.of("true");
      }
      return node.isNull() ? Optional.empty() : Optional.of(Codecs.TEXT.read(node, at));
    }

    /** A flag is written as true, unless it is a plugin's, which would get that as its value. */
    private static Optional<String> valueOf(NativeOption option) {
      return option.equals(NativeOption.of(option.name(), "true"))
          ? Optional.of("true")
          : option.value();
    }

    private static NativeOption option(String name, Optional<String> value) {
      return value.isPresent() ? NativeOption.of(name, value.get()) : NativeOption.flag(name);
    }
  }

  private static final class SiteKeys {
    static final Codec<SlurmSite> SITE =
        Mapping.of(SlurmSite::builder, SlurmSite.Builder::build)
            .key(
                "gpuSpelling",
                "Jobs request GPUs with this option. The default follows from each job's"
                    + " `gpus.per`.",
                Codecs.choice(GpuSpelling.class),
                SlurmSite::gpuSpelling,
                SlurmSite.Builder::gpuSpelling)
            .key(
                "memorySpelling",
                "Jobs request memory with this option, and Jobwright converts their amounts to"
                    + " it.",
                Codecs.choice(MemorySpelling.class),
                SlurmSite::memorySpelling,
                SlurmSite.Builder::memorySpelling)
            .defaulted(
                "accounts",
                "Jobs may name only these accounts. By default they may name any.",
                Codecs.NAMES,
                SlurmSite::accounts,
                SlurmSite.Builder::accounts)
            .defaulted(
                "qos",
                "Jobs may name only these QOS. By default they may name any.",
                Codecs.NAMES,
                SlurmSite::qos,
                SlurmSite.Builder::qos)
            .defaulted(
                "untypedGpus",
                "The GPUs have no GRES type. A job's `gpus.model` is checked, but left out of"
                    + " the script.",
                Codecs.FLAG,
                SlurmSite::untypedGpus,
                SlurmSite.Builder::untypedGpus)
            .key(
                "defaultQos",
                "Slurm gives this QOS to a job that names none.",
                Codecs.TEXT,
                SlurmSite::defaultQos,
                SlurmSite.Builder::defaultQos)
            .defaulted(
                "qosAboveLimits",
                "These QOS lift a partition's limits on time and nodes.",
                Codecs.NAMES,
                SlurmSite::qosAboveLimits,
                SlurmSite.Builder::qosAboveLimits)
            .entries(
                "licenses",
                "The cluster has this many of each licence.",
                Codecs.table(Codecs.INTEGER),
                SlurmSite::licenses,
                SlurmSite.Builder::license)
            .count(
                "maxArrayIndex",
                "Slurm accepts array indices up to this one (`MaxArraySize` minus 1). A larger"
                    + " array is queued in parts.",
                SlurmSite::maxArrayIndex,
                SlurmSite.Builder::maxArrayIndex)
            .count(
                "maxArrayTasks",
                "Slurm accepts this many tasks in one array (`max_array_tasks`). A larger array"
                    + " is queued in parts.",
                SlurmSite::maxArrayTasks,
                SlurmSite.Builder::maxArrayTasks)
            .defaulted(
                "mpiPlugins",
                "Slurm has these MPI plugins, as `srun --mpi=list` shows them.",
                Codecs.NAMES,
                SlurmSite::mpiPlugins,
                SlurmSite.Builder::mpiPlugins)
            .key(
                "mpiDefault",
                "Slurm's `MpiDefault` has this value. With `cray_shasta`, `mpi: mpich` is taken"
                    + " to mean Cray MPICH.",
                Codecs.TEXT,
                SlurmSite::mpiDefault,
                SlurmSite.Builder::mpiDefault);
  }
}
