package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Limits and options that a {@link Site} has for some of its jobs. Every rule whose condition a job
 * meets applies to it. A limit that is empty is not checked.
 *
 * <pre>{@code
 * SiteRule.builder()
 *     .when(JobCondition.builder().queues("batch").nodes(CountRange.of(1, 91)).build())
 *     .maxTime(Duration.ofHours(2))
 *     .build()
 * }</pre>
 */
@AutoValue
public abstract class SiteRule {
  SiteRule() {}

  /** The jobs that it is for. */
  public abstract JobCondition when();

  /** The shortest time limit. */
  public abstract Optional<Duration> minTime();

  /** The longest time limit. */
  public abstract Optional<Duration> maxTime();

  /** The fewest nodes of one job. */
  public abstract OptionalInt minNodes();

  /** The most nodes of one job. */
  public abstract OptionalInt maxNodes();

  /** The most CPUs of one job, on all its nodes. */
  public abstract OptionalInt maxCpus();

  /** The most CPUs on one node, unless the job's native options change what a node offers. */
  public abstract OptionalInt maxCpusPerNode();

  /** The most memory that a job can ask for on one node. */
  public abstract Optional<Memory> maxMemoryPerNode();

  /** The most GPUs of one job, on all its nodes. */
  public abstract OptionalInt maxGpus();

  /** How many such jobs a user may have queued. Each task of an array counts. */
  public abstract OptionalInt maxQueuedJobs();

  /**
   * The values that such a job gets for the fields that it leaves out. They take precedence over
   * the site's defaults.
   */
  public abstract Optional<JobSpec> defaults();

  /** The options that each launcher gets when it starts an MPI step. */
  public abstract Map<Launcher, List<String>> mpiOptions();

  /** The CPUs of a node's first, second and further tasks. See {@link Builder#taskCpus}. */
  public abstract List<CountRange> taskCpus();

  /** Starts a rule for every job. */
  public static Builder builder() {
    return new AutoValue_SiteRule.Builder()
        .when(JobCondition.builder().build())
        .setMpiOptions(Map.of())
        .setTaskCpus(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link SiteRule}. */
  @AutoValue.Builder
  public abstract static class Builder {
    private static final int HIGHEST_CPU = 65_535;

    Builder() {}

    /** Applies the rule only to jobs that meet this. */
    public final Builder when(JobCondition condition) {
      return setWhen(Objects.requireNonNull(condition, "condition"));
    }

    /** Refuses a shorter time limit. */
    public final Builder minTime(Duration time) {
      return setMinTime(TimeLimit.of(time).duration().orElseThrow());
    }

    /** Refuses a longer time limit. */
    public final Builder maxTime(Duration time) {
      return setMaxTime(TimeLimit.of(time).duration().orElseThrow());
    }

    /** Refuses fewer nodes. */
    public final Builder minNodes(int nodes) {
      return setMinNodes(Require.positive("rules.minNodes", nodes));
    }

    /** Refuses more nodes. */
    public final Builder maxNodes(int nodes) {
      return setMaxNodes(Require.positive("rules.maxNodes", nodes));
    }

    /** Refuses more CPUs in one job. */
    public final Builder maxCpus(int cpus) {
      return setMaxCpus(Require.positive("rules.maxCpus", cpus));
    }

    /** Refuses more CPUs on one node. */
    public final Builder maxCpusPerNode(int cpus) {
      return setMaxCpusPerNode(Require.positive("rules.maxCpusPerNode", cpus));
    }

    /** Refuses more memory on one node. */
    public final Builder maxMemoryPerNode(Memory memory) {
      return setMaxMemoryPerNode(Objects.requireNonNull(memory, "memory"));
    }

    /** Refuses more GPUs in one job. It may be 0. */
    public final Builder maxGpus(int gpus) {
      return setMaxGpus(Require.atLeast(0, "rules.maxGpus", gpus));
    }

    /** Refuses a run with more such jobs. */
    public final Builder maxQueuedJobs(int jobs) {
      return setMaxQueuedJobs(Require.positive("rules.maxQueuedJobs", jobs));
    }

    /** Gives such jobs these values, as {@link Site.Builder#defaults} does for all. */
    public final Builder defaults(JobSpec defaults) {
      return setDefaults(SiteDefaults.checked(Objects.requireNonNull(defaults, "defaults")));
    }

    /**
     * Gives this launcher these options, before the step's own, whenever it starts an MPI step.
     *
     * @param launcher {@code SRUN} or {@code MPIRUN}
     */
    public final Builder mpiOptions(Launcher launcher, List<String> options) {
      if (launcher != Launcher.SRUN && launcher != Launcher.MPIRUN) {
        throw Require.invalid(
            "rules.mpiOptions",
            Spelling.of(launcher.name()) + " starts no MPI step",
            "write srun or mpirun");
      }
      options.forEach(option -> Require.notBlank("rules.mpiOptions", option));
      return setMpiOptions(Copies.plus(mpiOptions(), launcher, List.copyOf(options)));
    }

    /**
     * Says which CPUs each task of a whole node should have, for instance those beside its GPU. A
     * step that {@code srun} binds to cores, with as many tasks on each node as there are ranges,
     * gives each task the first CPUs of its range.
     */
    public final Builder taskCpus(List<CountRange> cpus) {
      for (CountRange range : cpus) {
        if (range.max().orElse(Integer.MAX_VALUE) > HIGHEST_CPU) {
          throw Require.invalid(
              "rules.taskCpus",
              range + " goes beyond CPU " + HIGHEST_CPU,
              "name its first and last CPU, such as 1-7");
        }
      }
      return setTaskCpus(List.copyOf(cpus));
    }

    /**
     * The rule.
     *
     * @throws RefusedException if a minimum is above its maximum
     */
    public final SiteRule build() {
      SiteRule rule = autoBuild();
      if (rule.minNodes().orElse(1) > rule.maxNodes().orElse(Integer.MAX_VALUE)) {
        throw crossed("Nodes");
      }
      if (rule.maxTime().isPresent()
          && rule.minTime().orElse(Duration.ZERO).compareTo(rule.maxTime().get()) > 0) {
        throw crossed("Time");
      }
      return rule;
    }

    private static RefusedException crossed(String what) {
      return Require.refusal(
          CoreCode.CONFLICT,
          "rules.min" + what,
          "min" + what + " is above max" + what + ", so no job could meet the rule",
          "swap them");
    }

    abstract SiteRule autoBuild();

    abstract Builder setWhen(JobCondition condition);

    abstract Builder setMinTime(Duration time);

    abstract Builder setMaxTime(Duration time);

    abstract Builder setMinNodes(int nodes);

    abstract Builder setMaxNodes(int nodes);

    abstract Builder setMaxCpus(int cpus);

    abstract Builder setMaxCpusPerNode(int cpus);

    abstract Builder setMaxMemoryPerNode(Memory memory);

    abstract Builder setMaxGpus(int gpus);

    abstract Builder setMaxQueuedJobs(int jobs);

    abstract Builder setDefaults(JobSpec defaults);

    abstract Map<Launcher, List<String>> mpiOptions();

    abstract Builder setMpiOptions(Map<Launcher, List<String>> options);

    abstract Builder setTaskCpus(List<CountRange> cpus);
  }
}
