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
        "What only Slurm knows.",
        Codec.lazy(() -> JobKeys.JOB),
        spec -> spec.extension(SlurmOptions.class),
        JobSpec.Builder::with);
  }

  @Override
  public void addStepKeys(Mapping<Step, Step.Builder> step) {
    step.key(
        "slurm",
        "What only Slurm knows.",
        Codec.lazy(() -> JobKeys.STEP),
        spec -> spec.extension(SlurmStep.class),
        Step.Builder::with);
  }

  @Override
  public void addSiteKeys(Mapping<Site, Site.Builder> site) {
    site.key(
        "slurm",
        "What is particular to the site's Slurm.",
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
                "The signal, such as USR2.",
                Codecs.signal(WarningSignal.Name.class),
                WarningSignal::name,
                (signal, name) -> WarningSignal.of(name, signal.before()))
            .required(
                "before",
                "How long before the time limit it is sent.",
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
                "Its partitions; the job's if absent.",
                Codecs.NAMES,
                SlurmComponent::queues,
                (part, queues) -> part.withQueue(queues.toArray(String[]::new)))
            .alias("partition", "queue")
            .defaulted(
                "slurm",
                "Its own Slurm options.",
                options(),
                SlurmComponent::options,
                SlurmComponent::withOptions);

    static final Codec<SlurmOptions> JOB =
        options()
            .key(
                "signal",
                "A signal that reaches the program before the time limit.",
                SIGNAL,
                SlurmOptions::signal,
                SlurmOptions.Builder::signal)
            .each(
                "components",
                "The further parts of a heterogeneous job.",
                Codecs.list(COMPONENT),
                SlurmOptions::components,
                SlurmOptions.Builder::component);

    static final Codec<SlurmStep> STEP =
        Mapping.from(SlurmStep.onComponents(0))
            .required(
                "components",
                "The components that the step runs on; the job's own is 0.",
                Codecs.oneOrMore(Codecs.INTEGER),
                SlurmStep::components,
                (placeholder, components) ->
                    SlurmStep.onComponents(
                        components.stream().mapToInt(Integer::intValue).toArray()));

    private static Mapping<SlurmOptions, SlurmOptions.Builder> options() {
      return Mapping.of(SlurmOptions::builder, SlurmOptions.Builder::build)
          .key(
              "gpuSpelling",
              "The option through which GPUs are asked for.",
              Codecs.choice(GpuSpelling.class),
              SlurmOptions::gpuSpelling,
              SlurmOptions.Builder::gpuSpelling)
          .each(
              "gres",
              "Generic resources beside the GPUs, such as nvme:100.",
              Codecs.NAMES,
              SlurmOptions::gres,
              SlurmOptions.Builder::gres)
          .key(
              "constraint",
              "The features that nodes must have.",
              Codecs.TEXT,
              SlurmOptions::constraint,
              SlurmOptions.Builder::constraint)
          .key(
              "reservation",
              "The reservation to run in.",
              Codecs.TEXT,
              SlurmOptions::reservation,
              SlurmOptions.Builder::reservation)
          .each(
              "clusters",
              "The clusters in any one of which the job may run.",
              Codecs.NAMES,
              SlurmOptions::clusters,
              SlurmOptions.Builder::cluster)
          .key(
              "hint",
              "How tasks are bound to cores.",
              Codecs.choice(SlurmOptions.Hint.class),
              SlurmOptions::hint,
              SlurmOptions.Builder::hint)
          .count(
              "tasksPerCore",
              "The most tasks on one core.",
              SlurmOptions::tasksPerCore,
              SlurmOptions.Builder::tasksPerCore)
          .each(
              "mailOn",
              "When mail is sent.",
              Codecs.oneOrMore(Codecs.choice(SlurmOptions.MailEvent.class)),
              SlurmOptions::mailOn,
              (builder, event) -> builder.mailOn(event))
          .key(
              "mailTo",
              "Who gets the mail.",
              Codecs.TEXT,
              SlurmOptions::mailTo,
              SlurmOptions.Builder::mailTo)
          .key(
              "requeue",
              "Whether the job may be queued again after a node failure.",
              Codecs.FLAG,
              SlurmOptions::requeue,
              SlurmOptions.Builder::requeue)
          .defaulted(
              "loginEnv",
              "Whether the job gets the login environment.",
              Codecs.FLAG,
              SlurmOptions::loginEnv,
              SlurmOptions.Builder::loginEnv)
          .each(
              "exportOnly",
              "The only variables of the submitter's that the job gets.",
              Codecs.NAMES,
              SlurmOptions::exportOnly,
              (builder, name) -> builder.exportOnly(name))
          .key(
              "waitAllNodes",
              "Whether to start only when all nodes are ready.",
              Codecs.FLAG,
              SlurmOptions::waitAllNodes,
              SlurmOptions.Builder::waitAllNodes)
          .key(
              "dependency",
              "What must happen first, such as afterok:41.",
              Codecs.parsed(Dependency::parse),
              SlurmOptions::dependency,
              SlurmOptions.Builder::dependency)
          .each(
              "options",
              "Options in Slurm's own spelling, without the dashes.",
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
                "The option through which GPUs are asked for.",
                Codecs.choice(GpuSpelling.class),
                SlurmSite::gpuSpelling,
                SlurmSite.Builder::gpuSpelling)
            .key(
                "memorySpelling",
                "The option through which memory is asked for.",
                Codecs.choice(MemorySpelling.class),
                SlurmSite::memorySpelling,
                SlurmSite.Builder::memorySpelling)
            .defaulted(
                "accounts",
                "The accounts that jobs may name; any if absent.",
                Codecs.NAMES,
                SlurmSite::accounts,
                SlurmSite.Builder::accounts)
            .defaulted(
                "qos",
                "The qualities of service that jobs may name; any if absent.",
                Codecs.NAMES,
                SlurmSite::qos,
                SlurmSite.Builder::qos)
            .defaulted(
                "untypedGpus",
                "Whether GPUs have no GRES type, so that a job's model is checked but not written.",
                Codecs.FLAG,
                SlurmSite::untypedGpus,
                SlurmSite.Builder::untypedGpus)
            .key(
                "defaultQos",
                "The quality of service of a job that names none.",
                Codecs.TEXT,
                SlurmSite::defaultQos,
                SlurmSite.Builder::defaultQos)
            .defaulted(
                "qosAboveLimits",
                "The qualities of service that lift a partition's limits of time and nodes.",
                Codecs.NAMES,
                SlurmSite::qosAboveLimits,
                SlurmSite.Builder::qosAboveLimits)
            .entries(
                "licenses",
                "How many there are of each licence.",
                Codecs.table(Codecs.INTEGER),
                SlurmSite::licenses,
                SlurmSite.Builder::license)
            .count(
                "maxArrayIndex",
                "The highest index that Slurm takes. An array beyond it is queued in parts.",
                SlurmSite::maxArrayIndex,
                SlurmSite.Builder::maxArrayIndex)
            .count(
                "maxArrayTasks",
                "The most tasks that Slurm takes in one array. A longer one is queued in parts.",
                SlurmSite::maxArrayTasks,
                SlurmSite.Builder::maxArrayTasks)
            .defaulted(
                "mpiPlugins",
                "The plugins that srun --mpi=list shows.",
                Codecs.NAMES,
                SlurmSite::mpiPlugins,
                SlurmSite.Builder::mpiPlugins)
            .key(
                "mpiDefault",
                "Slurm's MpiDefault; cray_shasta makes an MPICH of unknown build Cray's.",
                Codecs.TEXT,
                SlurmSite::mpiDefault,
                SlurmSite.Builder::mpiDefault);
  }
}
