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

  /** Holds those of these jobs, and of their tasks, that wait. They are held when this returns. */
  void hold(Collection<JobId> ids);

  /** Releases those that are held. */
  void release(Collection<JobId> ids);

  /** The user's jobs that have not ended, the oldest first. */
  List<ListedJob> list();

  /**
   * The logs of a job, or of its tasks in order, with standard output before errors. A task that
   * has not started has none, since a file at its path would be that of an earlier job.
   */
  List<LogFile> logs(JobId id);

  /** The same logs for a reader who follows them, and those that are still on a job's node. */
  default List<GrowingLog> growingLogs(JobId id) {
    return logs(id).stream().map(GrowingLog::of).toList();
  }

  /**
   * Bash code that runs before each reading of growing logs, in the same call.
   *
   * <p>It defines {@code job_state}, whose output changes whenever the job's status or the list of
   * its logs may have. If that fails or prints nothing, both are asked for again. If a log is
   * {@linkplain GrowingLog#onNode on a node}, it also defines {@code print_node_log NAME BYTES},
   * which prints at most the last so many bytes.
   */
  String followingFunctions(JobId id);

  /**
   * What a job, or these tasks of it, read as their ids. Those that are not known are left out.
   *
   * @param position the job's, in its workflow
   * @param tasks only the job itself if it is not an array
   */
  default Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    return Map.of();
  }

  /** What is equal for all controls on one host that give the same statuses. They share a poll. */
  String queueName();

  /** How often this scheduler can bear to be asked. */
  default Pauses pauses() {
    return Pauses.CLUSTER;
  }
}
