package dev.jobwright.core.run;

import dev.jobwright.core.Diagnostic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job that a {@link Scheduler} has taken. Immutable and thread-safe. */
public final class SubmittedJob {
  private final Scheduler scheduler;
  private final JobId id;
  private final List<Diagnostic> warnings;

  private SubmittedJob(Scheduler scheduler, JobId id, List<Diagnostic> warnings) {
    this.scheduler = scheduler;
    this.id = id;
    this.warnings = List.copyOf(warnings);
  }

  /** For implementations of {@link Scheduler}. */
  public static SubmittedJob of(Scheduler scheduler, JobId id, List<Diagnostic> warnings) {
    return new SubmittedJob(scheduler, id, warnings);
  }

  /** Its id, to be stored. */
  public JobId id() {
    return id;
  }

  /** The warnings and notes of its rendering and submission. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** Asks the scheduler for the job's current status. */
  public JobStatus status() {
    return own(scheduler.status(List.of(id)));
  }

  /**
   * Waits for the job to end, in whatever way. A held job has not ended.
   *
   * @throws TimeoutException with the last status in its message; the job keeps running
   */
  public JobStatus await(Duration timeout) throws InterruptedException, TimeoutException {
    return await(timeout, status -> {});
  }

  /**
   * Like {@link #await(Duration)}, and tells the listener of each change, as {@link
   * Scheduler#watch} does.
   */
  public JobStatus await(Duration timeout, Consumer<JobStatus> listener)
      throws InterruptedException, TimeoutException {
    return own(Waiting.await(scheduler, List.of(id), timeout, listener));
  }

  /** Like {@link #follow(LogPosition, Duration, Consumer)}, from the start of its logs. */
  public JobStatus follow(Duration timeout, Consumer<LogChunk> listener)
      throws InterruptedException, TimeoutException {
    return follow(LogPosition.start(), timeout, listener);
  }

  /**
   * Waits for the job to end, and gives the listener all that it logs after a position, on this
   * thread. A query that fails is made again, as in {@link #await(Duration)}.
   *
   * @param listener gets each chunk that has parts; the last lines come before this returns
   * @throws TimeoutException if it has not ended in time; the job keeps running
   * @throws SchedulerException if a log that the job has written is gone
   */
  public JobStatus follow(LogPosition from, Duration timeout, Consumer<LogChunk> listener)
      throws InterruptedException, TimeoutException {
    return Following.follow(scheduler, id, from, timeout, listener);
  }

  /** The final status, once there is one. Cancelling the future leaves the job running. */
  public CompletableFuture<JobStatus> future() {
    return Waiting.future(scheduler, List.of(id), this::own);
  }

  /** Asks for the job to be stopped, and does not wait. */
  public void cancel() {
    scheduler.cancel(List.of(id));
  }

  /** As {@link Scheduler#stdout}. */
  public String stdout() {
    return scheduler.stdout(id);
  }

  /** As {@link Scheduler#stderr}. */
  public String stderr() {
    return scheduler.stderr(id);
  }

  /** As {@link Scheduler#usage}. */
  public Usage usage() {
    return scheduler.usage(id);
  }

  /** As {@link Scheduler#fetch}. */
  public List<Path> fetch(Path into) {
    return scheduler.fetch(id, into);
  }

  /** Whether the other has the same id, whichever client it is followed through. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SubmittedJob job && id.equals(job.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id.toString();
  }

  private JobStatus own(Map<JobId, JobStatus> statuses) {
    return Objects.requireNonNull(statuses.get(id));
  }
}
