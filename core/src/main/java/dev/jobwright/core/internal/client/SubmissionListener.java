package dev.jobwright.core.internal.client;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.runs.RunRequest;
import dev.jobwright.core.run.JobId;
import java.util.List;

/** Follows a submission while it is under way. */
public interface SubmissionListener extends RunRequest.Listener {
  SubmissionListener NONE = new SubmissionListener() {};

  /**
   * Called before anything else, with the jobs in the workflow's order. A dry run calls it for each
   * job.
   */
  default void begins(List<JobSpec> jobs) {}

  /** Called for each job as soon as it is known to be queued, on any thread but one at a time. */
  @Override
  default void queued(String name, JobId id, boolean earlier) {}
}
