package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.util.Copies;
import java.util.Map;
import java.util.Set;

/** The statuses of a workflow's jobs at one moment. */
@AutoValue
public abstract class WorkflowStatus {
  WorkflowStatus() {}

  /** The status of each job, by name, in the workflow's order. */
  public abstract Map<String, JobStatus> jobs();

  abstract Set<String> handlers();

  /**
   * A status with these values, for example from a store or for a test double of your own.
   *
   * @param jobs by name, in the workflow's order
   * @param failureHandlers the names of the jobs that run only after a failure
   */
  public static WorkflowStatus of(Map<String, JobStatus> jobs, Set<String> failureHandlers) {
    return new AutoValue_WorkflowStatus(Copies.ordered(jobs), Set.copyOf(failureHandlers));
  }

  /** The names of the jobs that run only after a failure, and so may be skipped in a success. */
  public final Set<String> failureHandlers() {
    return handlers();
  }

  /** Whether every job has ended or been skipped. */
  public final boolean isFinal() {
    return jobs().values().stream().allMatch(JobStatus::isFinal);
  }

  /** Whether every job has succeeded. A failure handler that was skipped counts as a success. */
  public final boolean succeeded() {
    return jobs().entrySet().stream()
        .allMatch(
            job ->
                job.getValue().succeeded()
                    || (job.getValue().state() == JobState.SKIPPED
                        && handlers().contains(job.getKey())));
  }

  @Override
  public final String toString() {
    return jobs().toString();
  }
}
