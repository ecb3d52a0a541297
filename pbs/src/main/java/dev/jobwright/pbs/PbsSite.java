package dev.jobwright.pbs;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.pbs.internal.directive.ResourceSyntax;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What is particular to a site's PBS. Add it with {@code Site.Builder.with}. Resources that every
 * job needs, such as {@code filesystems}, are {@link PbsOptions} in the site's defaults.
 */
@AutoValue
public abstract class PbsSite implements Site.Extension {
  /** The option of {@code qsub} that names who is charged. */
  public enum AccountOption {
    /** {@code -A}. */
    ACCOUNT,
    /** {@code -P}. */
    PROJECT
  }

  PbsSite() {}

  /** The chunk resource that counts GPUs; {@code ngpus} if empty. */
  public abstract Optional<String> gpuResource();

  /** The chunk resource that names a GPU's model, such as {@code gpu_type}. */
  public abstract Optional<String> gpuModelResource();

  /** The chunk resource for a node's local disk. */
  public abstract Optional<String> diskResource();

  /** The job-wide resource that takes a job's QOS, such as {@code job_priority}. */
  public abstract Optional<String> qosResource();

  /** The option that takes a job's account; {@code -A} if empty. */
  public abstract Optional<AccountOption> accountOption();

  /** Whether every chunk is a whole node, and so names no CPUs, memory or GPUs. */
  public abstract boolean wholeNodes();

  /**
   * The most tasks of one array: the server's {@code max_array_size}, or 10,000 if empty. A longer
   * array is queued in parts.
   */
  public abstract OptionalInt maxArrayTasks();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_PbsSite.Builder().setWholeNodes(false);
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link PbsSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Counts GPUs with this chunk resource. */
    public final Builder gpuResource(String name) {
      return setGpuResource(ResourceSyntax.name("pbs.gpuResource", name));
    }

    /** Names a GPU's model with this chunk resource. */
    public final Builder gpuModelResource(String name) {
      return setGpuModelResource(ResourceSyntax.name("pbs.gpuModelResource", name));
    }

    /** Asks for local disk with this chunk resource. */
    public final Builder diskResource(String name) {
      return setDiskResource(ResourceSyntax.name("pbs.diskResource", name));
    }

    /** Passes a job's QOS in this job-wide resource. */
    public final Builder qosResource(String name) {
      return setQosResource(ResourceSyntax.name("pbs.qosResource", name));
    }

    /** Passes a job's account with this option. */
    public final Builder accountOption(AccountOption option) {
      return setAccountOption(Objects.requireNonNull(option, "option"));
    }

    /** Says whether every chunk is a whole node. */
    public final Builder wholeNodes(boolean whole) {
      return setWholeNodes(whole);
    }

    /** Sets the most tasks of one array. */
    public final Builder maxArrayTasks(int tasks) {
      return setMaxArrayTasks(Require.atLeast(2, "pbs.maxArrayTasks", tasks));
    }

    /** The site's PBS settings. */
    public abstract PbsSite build();

    abstract Builder setGpuResource(String name);

    abstract Builder setGpuModelResource(String name);

    abstract Builder setDiskResource(String name);

    abstract Builder setQosResource(String name);

    abstract Builder setAccountOption(AccountOption option);

    abstract Builder setWholeNodes(boolean whole);

    abstract Builder setMaxArrayTasks(int tasks);
  }
}
