package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;

/** Asks one scheduler what a job has used. */
public interface UsageQuery {
  /**
   * The usage, which is empty for a job that the scheduler has forgotten.
   *
   * @throws SchedulerException if there is no answer. That must not pass for a job with no cause
   */
  UsageReport report(JobId id, Client client);
}
