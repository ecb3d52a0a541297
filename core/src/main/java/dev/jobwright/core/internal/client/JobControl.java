package dev.jobwright.core.internal.client;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What one scheduler's commands can do with jobs that are queued already. */
public interface JobControl {
  /** Throws {@link RefusedException} for an id of another scheduler or form. */
  void checkId(JobId id);

  /** A status for every id. */
  Map<JobId, JobStatus> status(Collection<JobId> ids);

  void cancel(Collection<JobId> ids);

  /** The paths of a job's logs. For errors, only those that are separate from standard output. */
  List<String> logPaths(JobId id, boolean errors);

  /** A poller that asks for statuses as often as this scheduler can bear. */
  default Poller newPoller() {
    return Poller.forCluster(this::status);
  }
}
