package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.Map;

/** Renders jobs, and hands them to one scheduler's commands exactly once. */
public interface JobSubmitter {
  /**
   * What was queued.
   *
   * @param ids by the jobs' names, in the workflow's order
   * @param warnings those of the rendering, and then the scheduler's
   */
  record Receipt(Map<String, JobId> ids, List<Diagnostic> warnings) {}

  Receipt submit(JobSpec job);

  Receipt submit(Workflow workflow);

  /** The warnings of the rendering, and the scheduler's objections. Nothing is queued. */
  List<Diagnostic> dryRun(JobSpec job);
}
