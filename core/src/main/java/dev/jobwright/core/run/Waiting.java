package dev.jobwright.core.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ways to wait that are built on {@link Scheduler#watch}. */
final class Waiting {
  private static final int MOST_LISTED = 5;

  private Waiting() {}

  static Map<JobId, JobStatus> await(
      Scheduler scheduler, Collection<JobId> ids, Duration timeout, Consumer<JobStatus> listener)
      throws InterruptedException, TimeoutException {
    Map<JobId, JobStatus> latest = new ConcurrentHashMap<>();
    Consumer<JobStatus> remember = status -> latest.put(status.id(), status);
    CompletableFuture<Map<JobId, JobStatus>> end = scheduler.watch(ids, remember.andThen(listener));
    try {
      return end.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw new SchedulerException("waiting failed: " + e.getCause(), e);
    } catch (TimeoutException e) {
      TimeoutException late = new TimeoutException("gave up waiting: " + unfinished(ids, latest));
      late.initCause(e);
      throw late;
    } finally {
      end.cancel(false);
    }
  }

  /** A future that stops the watch when it completes, even by a timeout or a cancellation. */
  @SuppressWarnings("FutureReturnValueIgnored") // The stage only passes a cancellation back.
  static <T> CompletableFuture<T> future(
      Scheduler scheduler, Collection<JobId> ids, Function<Map<JobId, JobStatus>, T> result) {
    CompletableFuture<Map<JobId, JobStatus>> watch = scheduler.watch(ids, status -> {});
    CompletableFuture<T> future = watch.thenApply(result);
    future.whenComplete((value, failure) -> watch.cancel(false));
    return future;
  }

  private static String unfinished(Collection<JobId> ids, Map<JobId, JobStatus> latest) {
    List<String> open = new ArrayList<>();
    for (JobId id : ids) {
      JobStatus status = latest.get(id);
      if (status == null) {
        open.add(id + " has had no answer yet");
      } else if (!status.isFinal()) {
        // A held job is why the others wait, so it comes first.
        open.add(status.state() == JobState.HELD ? 0 : open.size(), status.toString());
      }
    }
    return open.stream().limit(MOST_LISTED).collect(Collectors.joining("; "))
        + (open.size() > MOST_LISTED ? "; and " + (open.size() - MOST_LISTED) + " more" : "");
  }
}
