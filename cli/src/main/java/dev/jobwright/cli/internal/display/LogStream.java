package dev.jobwright.cli.internal.display;

import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.logs.FollowingPace;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints the logs of jobs as they grow, until all have ended. One shared query tells which of
 * several jobs have started, so those that wait cost nothing.
 */
public final class LogStream {
  private static final class Job {
    final JobId id;
    final LogLines lines;
    LogPosition position = LogPosition.start();
    boolean isRead;
    @Nullable JobStatus status;

    Job(JobId id, LogLines lines) {
      this.id = id;
      this.lines = lines;
    }
  }

  private final Scheduler scheduler;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Map<JobId, Job> open = new LinkedHashMap<>();
  private final BlockingQueue<JobStatus> changes = new LinkedBlockingQueue<>();
  private final List<String> problems = new ArrayList<>();
  private String lastFailure = "";
  private boolean hadText;
  private boolean hasMore;

  /** The names label the jobs' lines, if there are several jobs. */
  public LogStream(
      Scheduler scheduler, Map<JobId, String> names, PrintWriter out, PrintWriter err) {
    this.scheduler = scheduler;
    this.out = out;
    this.err = err;
    names.forEach(
        (id, name) ->
            open.put(id, new Job(id, new LogLines(names.size() == 1 ? "" : name, out, err))));
  }

  /** Why any log could not be read. */
  public List<String> problems() {
    return problems;
  }

  /** Returns when the last log has ended, or nothing reads standard output any more. */
  public void follow() throws InterruptedException {
    follow(TimeLimit.unlimited(), status -> {}, /* tellsStates= */ false);
  }

  /**
   * The same, within a limit.
   *
   * @param listener gets each change of state, but a job's end is left to the caller
   */
  void follow(TimeLimit limit, Consumer<JobStatus> listener) throws InterruptedException {
    follow(limit, listener, /* tellsStates= */ true);
  }

  private void follow(TimeLimit limit, Consumer<JobStatus> listener, boolean tellsStates)
      throws InterruptedException {
    long start = System.nanoTime();
    long most = limit.duration().map(TimeUnit.NANOSECONDS::convert).orElse(Long.MAX_VALUE);
    boolean isShared = open.size() > 1;
    List<JobId> watched = tellsStates || isShared ? List.copyOf(open.keySet()) : List.of();
    CompletableFuture<?> watch = scheduler.watch(watched, changes::add);
    FollowingPace pace = new FollowingPace(scheduler);
    try {
      for (Duration pause = Duration.ZERO; !open.isEmpty() && !out.checkError(); ) {
        long left = most - (System.nanoTime() - start);
        if (left <= 0) {
          break;
        }
        JobStatus change = changes.poll(Math.min(left, pause.toNanos()), TimeUnit.NANOSECONDS);
        for (; change != null; change = changes.poll()) {
          take(change, listener);
        }
        throwIfFailed(watch);
        hadText = false;
        hasMore = false;
        for (Job job : open.values()) {
          if (!isShared || mayHaveLogs(job.status)) {
            read(job);
          }
        }
        open.values().removeIf(job -> job.isRead);
        pause = hasMore ? Duration.ZERO : pace.next(hadText);
      }
    } finally {
      watch.cancel(false);
      open.values().forEach(job -> job.lines.finish());
    }
  }

  private void take(JobStatus status, Consumer<JobStatus> listener) {
    Job job = open.get(status.id());
    if (job != null) {
      job.status = status;
      if (!status.isFinal()) {
        job.lines.endLine();
        listener.accept(status);
      }
    }
  }

  private void read(Job job) throws InterruptedException {
    try {
      LogChunk chunk = scheduler.readLogs(job.id, job.position);
      chunk.parts().forEach(job.lines::print);
      job.position = chunk.next();
      job.isRead = chunk.isLast();
      hadText |= !chunk.parts().isEmpty();
      hasMore |= chunk.hasMore();
    } catch (SchedulerException e) {
      String message = String.valueOf(e.getMessage());
      if (Thread.interrupted()) {
        throw new InterruptedException(message);
      }
      if (!e.isRetryable()) {
        problems.add(message);
        job.isRead = true;
      } else if (!message.equals(lastFailure)) {
        job.lines.endLine();
        err.println("warning: " + message + "; trying again");
        lastFailure = message;
      }
    }
    if (job.isRead) {
      job.lines.finish();
    }
  }

  private static boolean mayHaveLogs(@Nullable JobStatus status) {
    return status != null
        && (status.tasks().values().stream().anyMatch(LogStream::mayHaveLogs)
            || (status.state() != JobState.PENDING && status.state() != JobState.HELD));
  }

  private static void throwIfFailed(CompletableFuture<?> watch) {
    try {
      watch.getNow(null);
    } catch (CompletionException e) {
      throw e.getCause() instanceof SchedulerException permanent
          ? permanent
          : new SchedulerException("waiting failed: " + e.getCause(), e);
    }
  }
}
