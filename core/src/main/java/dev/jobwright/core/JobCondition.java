package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The jobs that a {@link SiteRule} is for: those that meet all that is set here. A job that leaves
 * its size to the scheduler meets a range only if every size that it could get does.
 */
@AutoValue
public abstract class JobCondition {
  JobCondition() {}

  /** The job goes to one of these queues; empty for any. */
  public abstract List<String> queues();

  /** The job has one of these qualities of service, in any letter case; empty for any. */
  public abstract List<String> qos();

  /** The range for the job's number of nodes; empty for any. */
  public abstract Optional<CountRange> nodes();

  /** The range for the job's number of CPUs, on all its nodes; empty for any. */
  public abstract Optional<CountRange> cpus();

  /** The range for the job's number of GPUs, on all its nodes; empty for any. */
  public abstract Optional<CountRange> gpus();

  /** The job names one of these GPU models, in any letter case; empty for any job. */
  public abstract List<String> gpuModels();

  /** Starts a condition that every job meets. */
  public static Builder builder() {
    return new AutoValue_JobCondition.Builder().queues().qos().gpuModels();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link JobCondition}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Only jobs that go to one of these queues, replacing any set earlier. */
    public final Builder queues(String... names) {
      return setQueues(checked("queue", names));
    }

    /** Only jobs with one of these qualities of service, replacing any set earlier. */
    public final Builder qos(String... names) {
      return setQos(checked("qos", names));
    }

    /** Only jobs with this many nodes. */
    public final Builder nodes(CountRange nodes) {
      return setNodes(Objects.requireNonNull(nodes, "nodes"));
    }

    /** Only jobs with this many CPUs. */
    public final Builder cpus(CountRange cpus) {
      return setCpus(Objects.requireNonNull(cpus, "cpus"));
    }

    /** Only jobs with this many GPUs. */
    public final Builder gpus(CountRange gpus) {
      return setGpus(Objects.requireNonNull(gpus, "gpus"));
    }

    /** Only jobs that name one of these GPU models, replacing any set earlier. */
    public final Builder gpuModels(String... models) {
      return setGpuModels(checked("gpuModel", models));
    }

    /** The condition. */
    public abstract JobCondition build();

    private static List<String> checked(String key, String... names) {
      return Stream.of(names).map(name -> Require.notBlank("rules.when." + key, name)).toList();
    }

    abstract Builder setQueues(List<String> names);

    abstract Builder setQos(List<String> names);

    abstract Builder setNodes(CountRange nodes);

    abstract Builder setCpus(CountRange cpus);

    abstract Builder setGpus(CountRange gpus);

    abstract Builder setGpuModels(List<String> models);
  }
}
