package dev.jobwright.core.run;

import dev.jobwright.core.internal.logs.FollowingPace;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Follows a job's logs to its end, on {@link Scheduler#readLogs}. */
final class Following {
  /** The job has ended by then, so this query is not cut short by the caller's timeout. */
  private static final Duration LAST_QUERY = Duration.ofMinutes(2);

  private Following() {}

  static JobStatus follow(
      Scheduler scheduler,
      JobId id,
      LogPosition from,
      Duration timeout,
      Consumer<LogChunk> listener)
      throws InterruptedException, TimeoutException {
    long start = System.nanoTime();
    long limit = TimeUnit.NANOSECONDS.convert(timeout);
    FollowingPace pace = new FollowingPace(scheduler);
    for (LogPosition at = from; ; ) {
      LogChunk chunk = LogChunk.builder(at).build();
      String why = "it has not ended";
      try {
        chunk = scheduler.readLogs(id, at);
      } catch (SchedulerException e) {
        if (!e.isRetryable() && !Thread.currentThread().isInterrupted()) {
          throw e;
        }
        why = String.valueOf(e.getMessage());
      }
      if (!chunk.parts().isEmpty()) {
        listener.accept(chunk);
      }
      if (chunk.isLast()) {
        break;
      }
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      at = chunk.next();
      Duration pause = chunk.hasMore() ? Duration.ZERO : pace.next(!chunk.parts().isEmpty());
      long left = limit - (System.nanoTime() - start);
      if (left <= 0) {
        throw new TimeoutException("gave up following " + id + ": " + why);
      }
      TimeUnit.NANOSECONDS.sleep(Math.min(left, pause.toNanos()));
    }
    Duration left = Duration.ofNanos(limit - (System.nanoTime() - start));
    return scheduler.job(id).await(left.compareTo(LAST_QUERY) < 0 ? LAST_QUERY : left);
  }
}
