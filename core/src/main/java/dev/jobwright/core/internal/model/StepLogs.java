package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;

/** What a restart does to a step's own logs. */
public final class StepLogs {
  private StepLogs() {}

  /**
   * Whether later attempts append, though the step does not ask for it. Of several steps, one may
   * have finished and run again, and appending would then double its result.
   */
  public static boolean areContinued(JobSpec job, Step step) {
    return job.checkpoint().isPresent()
        && !step.append()
        && !step.always()
        && job.steps().stream().filter(other -> !other.always()).count() == 1;
  }
}
