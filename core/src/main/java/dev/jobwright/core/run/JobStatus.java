package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** What a scheduler said about a job at one moment. */
@AutoValue
public abstract class JobStatus {
  JobStatus() {}

  /** The job. */
  public abstract JobId id();

  /** Its state. An array is final once all its tasks are, and succeeds only if all do. */
  public abstract JobState state();

  /** The state in the scheduler's own words, such as {@code OUT_OF_MEMORY}. */
  public abstract Optional<String> nativeState();

  /** Why it waits, is held or has ended. */
  public abstract Optional<String> reason();

  /** The exit code of its script, if the script exited. */
  public abstract OptionalInt exitCode();

  /**
   * The signal that ended it. Bash exits with 128 + N when a step dies of signal N, so such an exit
   * code counts as that signal too.
   */
  public abstract OptionalInt signal();

  /** The tasks of an array, by ascending index; empty for any other job. */
  public abstract Map<Integer, JobStatus> tasks();

  /** The steps or components of the job, where the scheduler keeps records of them. */
  public abstract List<JobStatus> steps();

  /** Whether there is nothing more to wait for. */
  public final boolean isFinal() {
    return state().isFinal();
  }

  /** Whether the state is {@link JobState#SUCCEEDED}. */
  public final boolean succeeded() {
    return state() == JobState.SUCCEEDED;
  }

  /** Starts a status, for a scheduler or a test double of your own. */
  public static Builder builder(JobId id, JobState state) {
    return new AutoValue_JobStatus.Builder().id(id).state(state).tasks(Map.of()).steps(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** The state with its details, such as {@code failed, exit code 3}. */
  public final String summary() {
    StringBuilder out = new StringBuilder(state().toString());
    if (exitCode().orElse(0) != 0) {
      out.append(", exit code ").append(exitCode().getAsInt());
    }
    signal().ifPresent(signal -> out.append(", signal ").append(signal));
    reason().ifPresent(reason -> out.append(" (").append(reason).append(')'));
    return out.toString();
  }

  @Override
  public final String toString() {
    return id() + " " + summary();
  }

  /** Builds a {@link JobStatus}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Sets the job. */
    public abstract Builder id(JobId id);

    /** Sets the state. */
    public abstract Builder state(JobState state);

    /** Sets the scheduler's own word for the state. */
    public abstract Builder nativeState(String state);

    /** Sets the reason. */
    public abstract Builder reason(String reason);

    /** Sets the exit code. */
    public abstract Builder exitCode(int code);

    /** Sets the signal's number. */
    public abstract Builder signal(int signal);

    /** Sets the tasks of an array. */
    public abstract Builder tasks(Map<Integer, JobStatus> tasks);

    /** Sets the steps. */
    public abstract Builder steps(List<JobStatus> steps);

    /** The status. */
    public final JobStatus build() {
      return tasks(
              tasks().isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(tasks())))
          .steps(List.copyOf(steps()))
          .autoBuild();
    }

    abstract Map<Integer, JobStatus> tasks();

    abstract List<JobStatus> steps();

    abstract JobStatus autoBuild();
  }
}
