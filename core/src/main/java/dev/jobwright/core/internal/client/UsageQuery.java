package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.Usage;

/** Asks one scheduler what a job has used. */
public interface UsageQuery {
  /** For a scheduler that measures nothing. */
  UsageQuery NONE =
      (id, client) -> {
        throw new UnsupportedOperationException("this scheduler keeps no record of usage");
      };

  /**
   * The usage, which is empty for a job that the scheduler has forgotten.
   *
   * @throws SchedulerException if there is no answer. That must not pass for a job with no cause
   */
  UsageReport report(JobId id, Client client);

  default Usage usage(JobId id, Client client) {
    return report(id, client).usage();
  }
}
