package dev.jobwright.core.run;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.workflow.WorkflowDryRun;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs jobs. The scheduler does the scheduling: a job keeps running when this process ends, and
 * another process can follow it by its {@link JobId}. Implementations are thread-safe and need no
 * closing.
 *
 * <pre>{@code
 * JobStatus end = scheduler.submit(job).await(Duration.ofHours(1));
 * }</pre>
 *
 * Every method throws {@link SchedulerException} if the scheduler cannot be asked, and {@link
 * RefusedException} for a job with errors or an id that is not this scheduler's. A default method
 * throws {@link UnsupportedOperationException} in an implementation that does not offer it.
 */
public interface Scheduler {
  /**
   * Renders a job, makes its log directories and queues it. A submission is never repeated.
   *
   * @throws SubmissionException if the scheduler refuses it, or its reply is lost
   */
  SubmittedJob submit(JobSpec job);

  /**
   * Queues a workflow. All its jobs are rendered before the first is queued.
   *
   * @throws SubmissionException with the jobs that were queued before the failure
   */
  SubmittedWorkflow submit(Workflow workflow);

  /**
   * Queues a job unless one was queued under this key from the same directory, in which case it
   * returns that job. So after any failure or crash, the same call can be made again.
   *
   * @param key any text that names this piece of work, such as an order's number
   * @throws RefusedException if the key belongs to other jobs
   * @throws UnsupportedOperationException if this scheduler keeps no keys
   */
  default SubmittedJob submitOnce(String key, JobSpec job) {
    throw unsupported("keeps no keys");
  }

  /**
   * Like {@link #submitOnce(String, JobSpec)}. It queues those jobs of the workflow that an earlier
   * call with this key has not queued.
   */
  default SubmittedWorkflow submitOnce(String key, Workflow workflow) {
    throw unsupported("keeps no keys");
  }

  /**
   * All that rendering would report, what the scheduler's own dry run objects to, and which of the
   * job's programs, images and inputs are missing on the host. Nothing is queued.
   */
  List<Diagnostic> dryRun(JobSpec job);

  /**
   * The dry run of each job. A missing file is no error if the job comes after another, which may
   * make it.
   */
  default List<Diagnostic> dryRun(Workflow workflow) {
    return WorkflowDryRun.of(workflow, this::dryRun);
  }

  /** The status of each job, in the order given. All are asked about at once. */
  Map<JobId, JobStatus> status(Collection<JobId> ids);

  /**
   * Follows jobs until all are final. All jobs that this JVM follows on one host share one query,
   * made less often as time passes. A query that fails is made again; meanwhile the listener sees
   * {@link JobState#UNKNOWN}, with the reason. A failure that is not {@linkplain
   * SchedulerException#isRetryable() retryable} fails the future. Cancelling the future leaves the
   * jobs running.
   *
   * @param listener gets each job's first status and every change, in order, on another thread
   */
  CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener);

  /** Asks for jobs to be stopped, and does not wait. Jobs that have ended are ignored. */
  void cancel(Collection<JobId> ids);

  /**
   * What a job has logged so far as standard output, with its errors unless they have a log of
   * their own. An array gives the logs of its tasks in order. At most the last 16 MiB are read, as
   * UTF-8. A job that has not started has logged nothing.
   *
   * @throws SchedulerException if a log that the job has written is gone
   */
  String stdout(JobId id);

  /** Like {@link #stdout}, for the log of standard error; empty if the job has only one log. */
  String stderr(JobId id);

  /** A job that was submitted earlier, perhaps by another process. */
  default SubmittedJob job(JobId id) {
    return SubmittedJob.of(this, id, List.of());
  }

  /**
   * The user's jobs that have not ended, including those that Jobwright did not submit. An array is
   * one entry.
   */
  default List<ListedJob> list() {
    throw unsupported("cannot list jobs");
  }

  /**
   * Keeps waiting jobs from starting until they are released. Jobs that have started keep running.
   */
  default void hold(Collection<JobId> ids) {
    throw unsupported("cannot hold jobs");
  }

  /** Lets held jobs start. Jobs that are not held are ignored. */
  default void release(Collection<JobId> ids) {
    throw unsupported("cannot hold jobs");
  }

  /**
   * The text that a job has logged after a position. To follow logs of any size, begin with {@link
   * LogPosition#start()} and pass on each chunk's {@link LogChunk#next()}. A chunk holds at most 4
   * MiB. While the job's state stays the same, a call is one command on the host.
   *
   * @throws RefusedException for a position of another job
   * @throws SchedulerException if a log that the job has written is gone, after its other logs have
   *     been read
   */
  default LogChunk readLogs(JobId id, LogPosition from) {
    throw unsupported("cannot follow logs");
  }

  /** What a job has used and why it failed, as far as the scheduler knows. */
  default Usage usage(JobId id) {
    throw unsupported("keeps no record of usage");
  }

  /**
   * Copies a job's {@code files.out} from the host into a folder of this machine. Its warnings go
   * to the {@link System.Logger} {@code dev.jobwright.fetch}.
   *
   * @return the files and folders that it has put there
   * @throws MissingOutputException if an output is missing, after the others have been fetched
   */
  default List<Path> fetch(JobId id, Path into) {
    throw unsupported("cannot fetch files");
  }

  /**
   * Like {@link #fetch(JobId, Path)}, but gives the warnings to a consumer. There is a warning if
   * an output is older than the job, or comes from a job or task that did not succeed.
   */
  default List<Path> fetch(JobId id, Path into, Consumer<Diagnostic> warnings) {
    return fetch(id, into);
  }

  /**
   * Queues again the jobs and tasks of a run that did not succeed, and all jobs that come after
   * them. A run is one submission of a job or workflow, and must have ended. It is resumed only
   * once: the same call again returns the same jobs.
   *
   * @param id any job of the run, which was submitted from the host's directory
   * @return all jobs of the run; those that need not run again keep their ids
   * @throws RefusedException if the run is unknown or has not ended, or if it has a lost job and
   *     {@link ResumeOption#INCLUDE_LOST} is not given
   */
  default SubmittedWorkflow resume(JobId id, ResumeOption... options) {
    throw unsupported("cannot resume runs");
  }

  /**
   * Removes the records and scripts of this scheduler's ended runs from the host's directory. These
   * runs can no longer be resumed, and {@link #submitOnce(String, JobSpec)} forgets their keys. It
   * also removes staged jars that no run uses, and the state of local runs, including the logs of
   * jobs that named no log file.
   *
   * @return the folders that were removed, as paths on the host
   */
  default List<String> clean() {
    throw unsupported("keeps no records");
  }

  /**
   * Asks the scheduler for its nodes, queues and limits, and returns them as a draft of a site.
   * Nothing is submitted.
   */
  default Site probe() {
    throw unsupported("cannot describe its site");
  }

  private UnsupportedOperationException unsupported(String what) {
    return new UnsupportedOperationException(getClass().getName() + " " + what);
  }
}
