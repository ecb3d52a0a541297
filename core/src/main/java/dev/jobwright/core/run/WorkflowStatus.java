package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import java.util.Map;

/** The statuses of a workflow's jobs at one moment. */
@AutoValue
public abstract class WorkflowStatus {
  WorkflowStatus() {}

  /** The status of each job, by name, in the workflow's order. */
  public abstract Map<String, JobStatus> jobs();

  static WorkflowStatus of(Map<String, JobStatus> jobs) {
    return new AutoValue_WorkflowStatus(jobs);
  }

  /** Whether every job has ended or been skipped. */
  public final boolean isFinal() {
    return jobs().values().stream().allMatch(JobStatus::isFinal);
  }

  /** Whether every job has succeeded. */
  public final boolean succeeded() {
    return jobs().values().stream().allMatch(JobStatus::succeeded);
  }

  @Override
  public final String toString() {
    return jobs().toString();
  }
}
