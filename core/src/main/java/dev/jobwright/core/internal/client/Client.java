package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Scheduler;
import java.util.List;

/** A scheduler with its parts, on which fetching, resuming and the like are built. */
public interface Client extends Scheduler {
  Transport host();

  JobSubmitter submitter();

  JobControl control();

  Runs runs();

  SubmissionListener listener();

  /** The usage, with what the scheduler gave the job. */
  UsageReport usageReport(JobId id);

  /** Where a job's logs are. A file that several tasks write to is listed once, for no task. */
  List<LogFile> logs(JobId id);
}
