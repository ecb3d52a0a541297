package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Nodes of a {@link Site} that are alike; on HTCondor, slots. A number that is left out is unknown,
 * and no job is refused because of it. GPUs, features and generic resources that are not listed
 * count as absent.
 *
 * <pre>{@code
 * NodeGroup.builder("volta").count(2).cpus(32).gpus(NodeGpus.of(2, "v100")).build()
 * }</pre>
 */
@AutoValue
public abstract class NodeGroup {
  NodeGroup() {}

  /** The name by which queues refer to the group. The scheduler never sees it. */
  public abstract String name();

  /** The number of nodes. */
  public abstract OptionalInt count();

  /** The CPUs that jobs can have on each node. */
  public abstract OptionalInt cpus();

  /** The memory that jobs can have on each node. */
  public abstract Optional<Memory> memory();

  /** The scratch disk of each node; empty if it is unknown, or if there is none. */
  public abstract Optional<Memory> disk();

  /** Whether the nodes are known to have no scratch disk that a job could ask for. */
  public abstract boolean diskless();

  /** The GPUs of each node, by kind. */
  public abstract List<NodeGpus> gpus();

  /** The features that a Slurm constraint can ask for. */
  public abstract List<String> features();

  /** Each node's other generic resources, by {@code name} or {@code name:type}. */
  public abstract Map<String, Long> gres();

  /** Starts a group of this name. */
  public static Builder builder(String name) {
    return new AutoValue_NodeGroup.Builder()
        .name(name)
        .setDiskless(false)
        .setGpus(List.of())
        .setFeatures(List.of())
        .setGres(Map.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link NodeGroup}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Renames the group. */
    public final Builder name(String name) {
      return setName(Require.notBlank("nodes.name", name));
    }

    /** This many nodes. */
    public final Builder count(int nodes) {
      return setCount(Require.positive("nodes.count", nodes));
    }

    /** This many CPUs on each node. */
    public final Builder cpus(int cpus) {
      return setCpus(Require.positive("nodes.cpus", cpus));
    }

    /** This much memory on each node. */
    public final Builder memory(Memory memory) {
      Objects.requireNonNull(memory, "memory");
      return setMemory(memory);
    }

    /** This much scratch disk on each node. */
    public final Builder disk(Memory disk) {
      Objects.requireNonNull(disk, "disk");
      return setDisk(Optional.of(disk)).setDiskless(false);
    }

    /** No scratch disk that a job could ask for. */
    public final Builder noDisk() {
      return setDisk(Optional.empty()).setDiskless(true);
    }

    /** These GPUs on each node, replacing any set earlier. */
    public final Builder gpus(NodeGpus gpus) {
      Objects.requireNonNull(gpus, "gpus");
      return gpus(List.of(gpus));
    }

    /** These kinds of GPU on each node, replacing any set earlier. */
    public final Builder gpus(List<NodeGpus> kinds) {
      return setGpus(List.copyOf(kinds));
    }

    /** Adds a feature. */
    public final Builder feature(String feature) {
      return setFeatures(Copies.plus(features(), Require.notBlank("nodes.features", feature)));
    }

    /** Gives each node this much of a generic resource. */
    public final Builder gres(String name, long count) {
      if (count < 0 || name.equals("gpu") || name.startsWith("gpu:")) {
        throw Require.invalid(
            "nodes.gres",
            Report.quote(name + ":" + count) + " cannot be a generic resource",
            "give a count of 0 or more, and list GPUs under gpus");
      }
      return setGres(Copies.plus(gres(), Require.notBlank("nodes.gres", name), count));
    }

    /** The group. */
    public abstract NodeGroup build();

    abstract Builder setName(String name);

    abstract Builder setCount(int nodes);

    abstract Builder setCpus(int cpus);

    abstract Builder setMemory(Memory memory);

    abstract Builder setDisk(Optional<Memory> disk);

    abstract Builder setDiskless(boolean diskless);

    abstract Builder setGpus(List<NodeGpus> gpus);

    abstract List<String> features();

    abstract Builder setFeatures(List<String> features);

    abstract Map<String, Long> gres();

    abstract Builder setGres(Map<String, Long> gres);
  }
}
