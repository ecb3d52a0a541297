package dev.jobwright.contract;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;

/** One scheduler in a fresh directory, as the contracts need it. */
public interface SchedulerFixture {
  /** The host, in that directory. Reports the test as skipped if the scheduler is missing. */
  Host host();

  /** A client with no memory of earlier ones, as another process would have. */
  Scheduler client(Site site, Host host);

  default Scheduler client() {
    return client(Site.unknown(), host());
  }

  /** Submits the job so that it stays in the queue until it is cancelled. */
  SubmittedJob submitToWait(Scheduler client, JobSpec job);

  /** Ends whatever {@link #submitToWait} has started beside the job. */
  default void close() throws Exception {}
}
