package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.util.Summary;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a job, or a step within it, asks for. Everything is optional, and nothing is filled in: what
 * is left out is the scheduler's to decide.
 */
@AutoValue
public abstract class Resources {
  private static final Resources NONE = builder().build();

  Resources() {}

  /** The number of nodes, or the least if {@link #maxNodes()} is present. */
  public abstract OptionalInt nodes();

  /** The most nodes, if the request is a range. */
  public abstract OptionalInt maxNodes();

  /** The number of tasks (MPI ranks) in all. */
  public abstract OptionalInt tasks();

  /** The number of tasks on each node. */
  public abstract OptionalInt tasksPerNode();

  /** The CPUs of each task. */
  public abstract OptionalInt cpusPerTask();

  /** The memory. */
  public abstract Optional<MemoryRequest> memory();

  /** Scratch disk on each node. Slurm only filters nodes by it. */
  public abstract Optional<Memory> disk();

  /** The time limit. */
  public abstract Optional<TimeLimit> timeLimit();

  /** Whether no other job may share the nodes. */
  public abstract boolean exclusive();

  /** The GPUs. */
  public abstract Optional<GpuRequest> gpus();

  /** Whether {@code exclusive(false)} was said, which overrules a site's default. */
  abstract Mention sharing();

  /** No request at all. */
  public static Resources none() {
    return NONE;
  }

  /** Starts with no request. */
  public static Builder builder() {
    return new AutoValue_Resources.Builder().setExclusive(false).setSharing(Mention.NONE);
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  @Override
  public final String toString() {
    return Summary.of("Resources")
        .add("nodes", nodes())
        .add("maxNodes", maxNodes())
        .add("tasks", tasks())
        .add("tasksPerNode", tasksPerNode())
        .add("cpusPerTask", cpusPerTask())
        .add(
            "memory",
            memory()
                .map(
                    request ->
                        request.amount().map(Memory::toString).orElse("all")
                            + "/"
                            + Spelling.of(request.scope().name())))
        .add("disk", disk())
        .add("timeLimit", timeLimit())
        .add("exclusive", exclusive())
        .add("gpus", gpus())
        .toString();
  }

  /** Builds {@link Resources}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Exactly this many nodes. */
    public final Builder nodes(int nodes) {
      return nodes(nodes, nodes);
    }

    /** Any number of nodes in this range. */
    public final Builder nodes(int least, int most) {
      Require.atLeast(Require.positive("resources.nodes", least), "resources.nodes", most);
      return setNodes(OptionalInt.of(least))
          .setMaxNodes(most == least ? OptionalInt.empty() : OptionalInt.of(most));
    }

    /** This many tasks in all. */
    public final Builder tasks(int tasks) {
      return setTasks(OptionalInt.of(Require.positive("resources.tasks", tasks)));
    }

    /** This many tasks on each node. */
    public final Builder tasksPerNode(int tasks) {
      return setTasksPerNode(OptionalInt.of(Require.positive("resources.tasksPerNode", tasks)));
    }

    /** This many CPUs for each task. */
    public final Builder cpusPerTask(int cpus) {
      return setCpusPerTask(OptionalInt.of(Require.positive("resources.cpusPerTask", cpus)));
    }

    /** This much memory on each node. */
    public final Builder memory(Memory perNode) {
      Objects.requireNonNull(perNode, "perNode");
      return memory(MemoryRequest.perNode(perNode));
    }

    /** Memory for each node, CPU or GPU. Replaces an earlier request. */
    public final Builder memory(MemoryRequest memory) {
      Objects.requireNonNull(memory, "memory");
      return setMemory(Optional.of(memory));
    }

    /** This much scratch disk on each node. */
    public final Builder disk(Memory disk) {
      Objects.requireNonNull(disk, "disk");
      return setDisk(Optional.of(disk));
    }

    /** At most this long. */
    public final Builder timeLimit(Duration limit) {
      return timeLimit(TimeLimit.of(limit));
    }

    /** This time limit. */
    public final Builder timeLimit(TimeLimit limit) {
      Objects.requireNonNull(limit, "limit");
      return setTimeLimit(Optional.of(limit));
    }

    /** Whether to keep other jobs off the nodes. */
    public final Builder exclusive(boolean exclusive) {
      return setExclusive(exclusive).setSharing(exclusive ? Mention.NONE : Mention.STATED);
    }

    /** These GPUs. */
    public final Builder gpus(GpuRequest gpus) {
      Objects.requireNonNull(gpus, "gpus");
      return setGpus(Optional.of(gpus));
    }

    /** The resources. Whether they fit together is checked when a job is rendered. */
    public abstract Resources build();

    abstract Builder setNodes(OptionalInt nodes);

    abstract Builder setMaxNodes(OptionalInt nodes);

    abstract Builder setTasks(OptionalInt tasks);

    abstract Builder setTasksPerNode(OptionalInt tasks);

    abstract Builder setCpusPerTask(OptionalInt cpus);

    abstract Builder setMemory(Optional<MemoryRequest> memory);

    abstract Builder setDisk(Optional<Memory> disk);

    abstract Builder setTimeLimit(Optional<TimeLimit> limit);

    abstract Builder setExclusive(boolean exclusive);

    abstract Builder setSharing(Mention sharing);

    abstract Builder setGpus(Optional<GpuRequest> gpus);
  }
}
