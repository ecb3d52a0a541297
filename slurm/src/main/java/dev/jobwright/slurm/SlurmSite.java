package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** What is particular to a site's Slurm. Add it with {@code Site.Builder.with}. */
@AutoValue
public abstract class SlurmSite implements Site.Extension {

  SlurmSite() {}

  /** The spelling that the site wants for GPUs. A job's own choice overrules it. */
  public abstract Optional<GpuSpelling> gpuSpelling();

  /**
   * Whether the site's GPUs have no GRES type, so that a job's model is checked but not written.
   */
  public abstract boolean untypedGpus();

  /** The spelling that the site requires for memory. */
  public abstract Optional<MemorySpelling> memorySpelling();

  /** The accounts that jobs may name; empty for any. */
  public abstract List<String> accounts();

  /** The qualities of service that jobs may name; empty for any. */
  public abstract List<String> qos();

  /** The quality of service of a job that names none. */
  public abstract Optional<String> defaultQos();

  /** The qualities of service that lift a partition's limits of time and nodes. */
  public abstract List<String> qosAboveLimits();

  /** How many there are of each licence; empty if that is not known. */
  public abstract Map<String, Integer> licenses();

  /** The highest index that an array may have: Slurm's {@code MaxArraySize} minus one. */
  public abstract OptionalInt maxArrayIndex();

  /** The most tasks of one array, where Slurm's {@code max_array_tasks} limits them further. */
  public abstract OptionalInt maxArrayTasks();

  /** The plugins that {@code srun --mpi=list} shows; empty if they are not known. */
  public abstract List<String> mpiPlugins();

  /**
   * Slurm's {@code MpiDefault}. If it is {@code cray_shasta}, an MPICH with no {@code builtFor} is
   * assumed to be Cray MPICH.
   */
  public abstract Optional<String> mpiDefault();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_SlurmSite.Builder()
        .setUntypedGpus(false)
        .setMpiPlugins(List.of())
        .setAccounts(List.of())
        .setQos(List.of())
        .setQosAboveLimits(List.of())
        .setLicenses(Map.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link SlurmSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Asks for GPUs in this spelling. */
    public final Builder gpuSpelling(GpuSpelling spelling) {
      Objects.requireNonNull(spelling, "spelling");
      return setGpuSpelling(spelling);
    }

    /** Whether to ask for GPUs without a GRES type. Each queue should then have one model. */
    public final Builder untypedGpus(boolean untyped) {
      return setUntypedGpus(untyped);
    }

    /** Asks for memory in this spelling. */
    public final Builder memorySpelling(MemorySpelling spelling) {
      Objects.requireNonNull(spelling, "spelling");
      return setMemorySpelling(spelling);
    }

    /** Refuses other accounts. */
    public final Builder accounts(List<String> accounts) {
      return setAccounts(List.copyOf(accounts));
    }

    /** Refuses other qualities of service. */
    public final Builder qos(List<String> qos) {
      return setQos(List.copyOf(qos));
    }

    /** Sets the quality of service of jobs that name none. */
    public final Builder defaultQos(String qos) {
      return setDefaultQos(Require.notBlank("slurm.defaultQos", qos));
    }

    /** Lets jobs with these qualities of service exceed a partition's limits of time and nodes. */
    public final Builder qosAboveLimits(List<String> qos) {
      return setQosAboveLimits(List.copyOf(qos));
    }

    /** Adds a licence, with the number that the site has in all. */
    public final Builder license(String name, int total) {
      return setLicenses(
          Copies.plus(
              licenses(),
              Require.notBlank("slurm.licenses", name),
              Require.atLeast(0, "slurm.licenses", total)));
    }

    /** Sets the highest index of an array. An array with a higher one is queued in parts. */
    public final Builder maxArrayIndex(int index) {
      return setMaxArrayIndex(Require.atLeast(0, "slurm.maxArrayIndex", index));
    }

    /** Sets the most tasks of one array. An array with more is queued in parts. */
    public final Builder maxArrayTasks(int tasks) {
      return setMaxArrayTasks(Require.positive("slurm.maxArrayTasks", tasks));
    }

    /** Says which plugins {@code srun --mpi} accepts. */
    public final Builder mpiPlugins(List<String> plugins) {
      return setMpiPlugins(List.copyOf(plugins));
    }

    /** Says which plugin {@code srun} takes without {@code --mpi}. */
    public final Builder mpiDefault(String plugin) {
      return setMpiDefault(Require.notBlank("slurm.mpiDefault", plugin));
    }

    /** The site's Slurm settings. */
    public abstract SlurmSite build();

    abstract Builder setUntypedGpus(boolean untyped);

    abstract Builder setGpuSpelling(GpuSpelling spelling);

    abstract Builder setMemorySpelling(MemorySpelling spelling);

    abstract Builder setAccounts(List<String> accounts);

    abstract Builder setQos(List<String> qos);

    abstract Builder setDefaultQos(String qos);

    abstract Builder setQosAboveLimits(List<String> qos);

    abstract Map<String, Integer> licenses();

    abstract Builder setLicenses(Map<String, Integer> licenses);

    abstract Builder setMaxArrayIndex(int index);

    abstract Builder setMaxArrayTasks(int tasks);

    abstract Builder setMpiDefault(String plugin);

    abstract Builder setMpiPlugins(List<String> plugins);
  }
}
