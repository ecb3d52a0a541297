package dev.jobwright.core.internal.client;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.SchedulerException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What one scheduler's commands can do with jobs that are queued already. */
public interface JobControl {
  /**
   * The handle, as in a run's record, of the submission that made this job.
   *
   * @throws RefusedException for an id of another scheduler or form
   */
  String handle(JobId id);

  /**
   * A status for every id, from one answer.
   *
   * @throws SchedulerException if there is no answer, or one that is not understood
   */
  Map<JobId, JobStatus> status(Collection<JobId> ids);

  /**
   * Whether this final status follows only from what an answer lacked. It is then believed only
   * when later answers agree. The tasks of an array are asked about one by one.
   */
  default boolean restsOnAbsence(JobStatus status) {
    return status.state() == JobState.LOST;
  }

  void cancel(Collection<JobId> ids);

  /**
   * The logs of a job, or of its tasks in order, with standard output before errors. A task that
   * has not started has none, since a file at its path would be that of an earlier job.
   */
  List<LogFile> logs(JobId id);

  /** What is equal for all controls on one host that give the same statuses. They share a poll. */
  String queueName();

  /** How often this scheduler can bear to be asked. */
  default Pauses pauses() {
    return Pauses.CLUSTER;
  }

  default List<ListedJob> list() {
    throw new UnsupportedOperationException();
  }

  default void hold(Collection<JobId> ids) {
    throw new UnsupportedOperationException();
  }

  default void release(Collection<JobId> ids) {
    throw new UnsupportedOperationException();
  }
}
