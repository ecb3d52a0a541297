package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/**
 * What only Slurm knows about a job. Add it with {@code JobSpec.Builder.with}.
 *
 * <pre>{@code
 * SlurmOptions.builder()
 *     .constraint("amd").mailOn(MailEvent.FAIL).option("licenses", "matlab:1").build()
 * }</pre>
 */
@AutoValue
public abstract class SlurmOptions implements JobSpec.Extension {
  private static final SlurmOptions NONE = builder().build();

  /** When Slurm sends mail. */
  public enum MailEvent {
    /** Never, whatever the site's default. */
    NONE,
    /** When the job starts. */
    BEGIN,
    /** When it ends. */
    END,
    /** When it fails. */
    FAIL,
    /** When it is queued again. */
    REQUEUE,
    /** Begin, end, fail, requeue, invalid dependency and stage-out. */
    ALL,
    /** When its dependency can never be met. */
    INVALID_DEPEND,
    /** When its burst buffer has been staged out. */
    STAGE_OUT,
    /** At the time limit. */
    TIME_LIMIT,
    /** At 90% of the time limit. */
    TIME_LIMIT_90,
    /** At 80% of the time limit. */
    TIME_LIMIT_80,
    /** At 50% of the time limit. */
    TIME_LIMIT_50,
    /** For each task of an array, not once for all. */
    ARRAY_TASKS
  }

  /** How tasks are bound to cores. */
  public enum Hint {
    /** All cores of each socket, one thread on each. */
    COMPUTE_BOUND,
    /** One core of each socket, one thread on it. */
    MEMORY_BOUND,
    /** All hardware threads. */
    MULTITHREAD,
    /** One thread on each core. */
    NOMULTITHREAD
  }

  SlurmOptions() {}

  /** The spelling for GPUs; if empty, the site's, or the one that fits the request's scope. */
  public abstract Optional<GpuSpelling> gpuSpelling();

  /** Generic resources on each node beside the GPUs, such as {@code nvme:100}. */
  public abstract List<String> gres();

  /** The features that nodes must have, as an expression such as {@code amd&(ib|opa)}. */
  public abstract Optional<String> constraint();

  /** The reservation to run in. */
  public abstract Optional<String> reservation();

  /** The clusters in any one of which the job may run. */
  public abstract List<String> clusters();

  /** How tasks are bound to cores. */
  public abstract Optional<Hint> hint();

  /** The most tasks on one core. */
  public abstract OptionalInt tasksPerCore();

  /** When mail is sent. */
  public abstract List<MailEvent> mailOn();

  /** Who gets it; if empty, the submitter. */
  public abstract Optional<String> mailTo();

  /** Whether the job may be queued again after a node failure or preemption. */
  public abstract Optional<Boolean> requeue();

  /** Whether the job gets the user's login environment. */
  public abstract boolean loginEnv();

  /** The only variables of the submitter's that the job gets. */
  public abstract List<String> exportOnly();

  /** Whether the script starts only when all nodes are ready. */
  public abstract Optional<Boolean> waitAllNodes();

  /** What must happen first. */
  public abstract Optional<Dependency> dependency();

  /** The signal before the time limit. */
  public abstract Optional<WarningSignal> signal();

  /** The further parts of a heterogeneous job. */
  public abstract List<SlurmComponent> components();

  /** Options in Slurm's own spelling, written after the typed ones, in this order. */
  public abstract List<NativeOption> options();

  /** No option at all. */
  public static SlurmOptions none() {
    return NONE;
  }

  /** Starts with no option. */
  public static Builder builder() {
    return new AutoValue_SlurmOptions.Builder()
        .setGres(List.of())
        .setClusters(List.of())
        .setMailOn(List.of())
        .setLoginEnv(false)
        .setExportOnly(List.of())
        .setComponents(List.of())
        .setOptions(List.of());
  }

  /**
   * The job with some of these options changed and the others kept, whether or not it had any:
   * {@code SlurmOptions.edit(job, o -> o.constraint("amd"))}.
   */
  public static JobSpec edit(JobSpec job, UnaryOperator<Builder> edit) {
    Builder options =
        Objects.requireNonNull(job, "job")
            .extension(SlurmOptions.class)
            .map(SlurmOptions::toBuilder)
            .orElseGet(SlurmOptions::builder);
    return job.toBuilder()
        .with(Objects.requireNonNull(edit, "edit").apply(options).build())
        .build();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set. Of native options, which may set variables, it shows only the names. */
  @Override
  public final String toString() {
    return Summary.of("SlurmOptions")
        .add("gpuSpelling", gpuSpelling())
        .add("gres", gres())
        .add("constraint", constraint())
        .add("reservation", reservation())
        .add("clusters", clusters())
        .add("hint", hint())
        .add("tasksPerCore", tasksPerCore())
        .add("mailOn", mailOn())
        .add("mailTo", mailTo())
        .add("requeue", requeue())
        .add("loginEnv", loginEnv())
        .add("exportOnly", exportOnly())
        .add("waitAllNodes", waitAllNodes())
        .add("dependency", dependency())
        .add("signal", signal())
        .add("components", components())
        .add("options", options().stream().map(NativeOption::name).toList())
        .toString();
  }

  /** Builds {@link SlurmOptions}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Asks for GPUs in this spelling. */
    public final Builder gpuSpelling(GpuSpelling spelling) {
      Objects.requireNonNull(spelling, "spelling");
      return setGpuSpelling(spelling);
    }

    /**
     * Adds a generic resource, as {@code name[:type][:count]}. It joins the GPUs in one {@code
     * --gres}.
     */
    public final Builder gres(String resource) {
      if (!resource.matches("[^\\s,:]+(:[^\\s,:]+){0,3}")) {
        throw Require.invalid(
            "slurm.gres",
            Report.quote(resource) + " is not one generic resource",
            "write name:count or name:type:count");
      }
      return setGres(Copies.plus(gres(), resource));
    }

    /** Sets {@code --constraint}. */
    public final Builder constraint(String expression) {
      return setConstraint(Require.notBlank("slurm.constraint", expression));
    }

    /** Sets {@code --reservation}. */
    public final Builder reservation(String name) {
      return setReservation(Require.notBlank("slurm.reservation", name));
    }

    /** Adds to {@code --clusters}. */
    public final Builder cluster(String name) {
      return setClusters(Copies.plus(clusters(), Require.notBlank("slurm.clusters", name)));
    }

    /** Sets {@code --hint}. */
    public final Builder hint(Hint hint) {
      Objects.requireNonNull(hint, "hint");
      return setHint(hint);
    }

    /** Sets {@code --ntasks-per-core}. */
    public final Builder tasksPerCore(int tasks) {
      return setTasksPerCore(Require.positive("slurm.tasksPerCore", tasks));
    }

    /** Adds to {@code --mail-type}. */
    public final Builder mailOn(MailEvent... events) {
      Objects.requireNonNull(events, "events");
      return setMailOn(
          Copies.plusAll(mailOn(), Arrays.asList(events)).stream().distinct().toList());
    }

    /** Sets {@code --mail-user}. */
    public final Builder mailTo(String address) {
      return setMailTo(Require.notBlank("slurm.mailTo", address));
    }

    /** Sets {@code --requeue} or {@code --no-requeue}. */
    public final Builder requeue(boolean requeue) {
      return setRequeue(requeue);
    }

    /** Sets {@code --get-user-env}. */
    public final Builder loginEnv(boolean loginEnv) {
      return setLoginEnv(loginEnv);
    }

    /** Adds names to {@code --export}. To set values, use the job's {@code env}. */
    public final Builder exportOnly(String... names) {
      return setExportOnly(
          Copies.plusAll(
              exportOnly(),
              Arrays.stream(names)
                  .map(name -> Require.variableName("slurm.exportOnly", name))
                  .toList()));
    }

    /** Sets {@code --wait-all-nodes}. */
    public final Builder waitAllNodes(boolean wait) {
      return setWaitAllNodes(wait);
    }

    /** Sets {@code --dependency}. */
    public final Builder dependency(Dependency dependency) {
      Objects.requireNonNull(dependency, "dependency");
      return setDependency(dependency);
    }

    /** Sets {@code --signal}, and has the script pass it on. */
    public final Builder signal(WarningSignal signal) {
      Objects.requireNonNull(signal, "signal");
      return setSignal(signal);
    }

    /** Adds a part, which makes the job heterogeneous. */
    public final Builder component(SlurmComponent component) {
      return setComponents(Copies.plus(components(), component));
    }

    /** Adds an option in Slurm's own spelling. One that contradicts a typed value is refused. */
    public final Builder option(String name, String value) {
      return option(NativeOption.of(name, value));
    }

    /** Adds an option in Slurm's own spelling. One that contradicts a typed value is refused. */
    public final Builder option(NativeOption option) {
      return setOptions(Copies.plus(options(), option));
    }

    /** Replaces all options in Slurm's own spelling. */
    public final Builder options(List<NativeOption> options) {
      return setOptions(List.copyOf(options));
    }

    /** The options. */
    public abstract SlurmOptions build();

    abstract Builder setGpuSpelling(GpuSpelling spelling);

    abstract List<String> gres();

    abstract Builder setGres(List<String> gres);

    abstract Builder setConstraint(String constraint);

    abstract Builder setReservation(String reservation);

    abstract List<String> clusters();

    abstract Builder setClusters(List<String> clusters);

    abstract Builder setHint(Hint hint);

    abstract Builder setTasksPerCore(int tasks);

    abstract List<MailEvent> mailOn();

    abstract Builder setMailOn(List<MailEvent> events);

    abstract Builder setMailTo(String address);

    abstract Builder setRequeue(Boolean requeue);

    abstract Builder setLoginEnv(boolean loginEnv);

    abstract List<String> exportOnly();

    abstract Builder setExportOnly(List<String> names);

    abstract Builder setWaitAllNodes(Boolean wait);

    abstract Builder setDependency(Dependency dependency);

    abstract Builder setSignal(WarningSignal signal);

    abstract List<SlurmComponent> components();

    abstract Builder setComponents(List<SlurmComponent> components);

    abstract List<NativeOption> options();

    abstract Builder setOptions(List<NativeOption> options);
  }
}
