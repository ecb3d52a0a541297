package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A queue of a {@link Site}: Slurm's partition. A limit that is left out is not checked.
 *
 * <pre>{@code
 * SiteQueue.builder("gpu").nodes("volta").maxTime(Duration.ofHours(12)).build()
 * }</pre>
 */
@AutoValue
public abstract class SiteQueue {
  SiteQueue() {}

  /** The scheduler's name for it. */
  public abstract String name();

  /** Whether jobs that name no queue go here. */
  public abstract boolean isDefault();

  /** Whether it is only for jobs that name it, and so is never chosen or suggested. */
  public abstract boolean onlyByName();

  /** The names of its {@link NodeGroup node groups}; empty if its nodes are unknown. */
  public abstract List<String> nodes();

  /** The longest time limit. */
  public abstract Optional<Duration> maxTime();

  /** The fewest nodes of one job. */
  public abstract OptionalInt minNodes();

  /** The most nodes of one job. */
  public abstract OptionalInt maxNodes();

  /** The most CPUs that its jobs can have on one node. */
  public abstract OptionalInt maxCpusPerNode();

  /** The most memory that a job can ask for on one node. */
  public abstract Optional<Memory> maxMemoryPerNode();

  /** The most memory for each CPU. If a job needs more, Slurm gives it extra CPUs. */
  public abstract Optional<Memory> maxMemoryPerCpu();

  /** The qualities of service that it admits; empty for all. */
  public abstract List<String> qos();

  /** Starts a queue of this name. */
  public static Builder builder(String name) {
    return new AutoValue_SiteQueue.Builder()
        .name(name)
        .setIsDefault(false)
        .setOnlyByName(false)
        .setNodes(List.of())
        .setQos(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link SiteQueue}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Renames the queue. */
    public final Builder name(String name) {
      return setName(Require.notBlank("queues.name", name));
    }

    /** Whether jobs that name no queue go here. */
    public final Builder isDefault(boolean isDefault) {
      return setIsDefault(isDefault);
    }

    /** Whether to keep it for jobs that name it. */
    public final Builder onlyByName(boolean onlyByName) {
      return setOnlyByName(onlyByName);
    }

    /** The node groups of these names, replacing any set earlier. */
    public final Builder nodes(String... groups) {
      return setNodes(List.of(groups));
    }

    /** Refuses a longer time limit. */
    public final Builder maxTime(Duration time) {
      return setMaxTime(TimeLimit.of(time).duration().orElseThrow());
    }

    /** Refuses fewer nodes. */
    public final Builder minNodes(int nodes) {
      return setMinNodes(Require.positive("queues.minNodes", nodes));
    }

    /** Refuses more nodes. */
    public final Builder maxNodes(int nodes) {
      return setMaxNodes(Require.positive("queues.maxNodes", nodes));
    }

    /** Refuses more CPUs on one node. */
    public final Builder maxCpusPerNode(int cpus) {
      return setMaxCpusPerNode(Require.positive("queues.maxCpusPerNode", cpus));
    }

    /** Refuses more memory on one node. */
    public final Builder maxMemoryPerNode(Memory memory) {
      Objects.requireNonNull(memory, "memory");
      return setMaxMemoryPerNode(memory);
    }

    /** Limits the memory for each CPU. A job that needs more takes extra CPUs. */
    public final Builder maxMemoryPerCpu(Memory memory) {
      Objects.requireNonNull(memory, "memory");
      return setMaxMemoryPerCpu(memory);
    }

    /** Admits only these qualities of service. */
    public final Builder qos(List<String> qos) {
      return setQos(qos.stream().map(name -> Require.notBlank("queues.qos", name)).toList());
    }

    /** The queue. */
    public abstract SiteQueue build();

    abstract Builder setName(String name);

    abstract Builder setIsDefault(boolean isDefault);

    abstract Builder setOnlyByName(boolean onlyByName);

    abstract Builder setNodes(List<String> groups);

    abstract Builder setMaxTime(Duration time);

    abstract Builder setMinNodes(int nodes);

    abstract Builder setMaxNodes(int nodes);

    abstract Builder setMaxCpusPerNode(int cpus);

    abstract Builder setMaxMemoryPerNode(Memory memory);

    abstract Builder setMaxMemoryPerCpu(Memory memory);

    abstract Builder setQos(List<String> qos);
  }
}
