package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Implements {@link Scheduler#watch} on a status query. One daemon thread, which lives only while
 * something is watched, asks about all jobs at once, and less often as time passes.
 */
public final class Poller {
  private static final double BACK_OFF = 1.2;

  private final Function<Collection<JobId>, Map<JobId, JobStatus>> query;
  private final long shortestPause;
  private final long longestPause;

  private final List<Watch> watches = new ArrayList<>();
  private long pause;
  private boolean polling;

  /**
   * Makes a poller, which starts no thread yet.
   *
   * @param query gives a status for every id, or throws {@link SchedulerException}
   */
  public Poller(
      Function<Collection<JobId>, Map<JobId, JobStatus>> query,
      Duration shortestPause,
      Duration longestPause) {
    this.query = query;
    this.shortestPause = shortestPause.toNanos();
    this.longestPause = longestPause.toNanos();
  }

  /** With pauses that a cluster's controller can bear: from one second to thirty. */
  public static Poller forCluster(Function<Collection<JobId>, Map<JobId, JobStatus>> query) {
    return new Poller(query, Duration.ofSeconds(1), Duration.ofSeconds(30));
  }

  /** The caller must check the ids first: one that the query refuses would fail every watch. */
  public synchronized CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    if (ids.isEmpty()) {
      return CompletableFuture.completedFuture(Map.of());
    }
    Watch watch = new Watch(ids, listener);
    watches.add(watch);
    hurry();
    if (!polling) {
      polling = true;
      daemon(this::poll);
    }
    return watch.end;
  }

  /** Goes back to the shortest pause, since a change is expected, as after a cancellation. */
  public synchronized void hurry() {
    pause = shortestPause;
    notifyAll();
  }

  private void poll() {
    for (List<Watch> round = open(); !round.isEmpty(); round = open()) {
      try {
        ask(round);
        rest();
      } catch (InterruptedException | RuntimeException | Error e) {
        round.forEach(watch -> watch.end.completeExceptionally(e));
      }
    }
  }

  private synchronized List<Watch> open() {
    watches.removeIf(watch -> watch.over || watch.end.isDone());
    polling = !watches.isEmpty();
    return List.copyOf(watches);
  }

  private void ask(List<Watch> round) {
    Set<JobId> ids = new LinkedHashSet<>();
    round.forEach(watch -> ids.addAll(watch.unfinished));
    Function<JobId, JobStatus> answer;
    try {
      Map<JobId, JobStatus> statuses = query.apply(ids);
      answer = id -> Objects.requireNonNull(statuses.get(id));
    } catch (SchedulerException e) {
      String reason = String.valueOf(e.getMessage());
      answer = id -> JobStatus.builder(id, JobState.UNKNOWN).reason(reason).build();
    }
    for (Watch watch : round) {
      watch.update(answer);
    }
  }

  private synchronized void rest() throws InterruptedException {
    long start = System.nanoTime();
    for (long left = pause; left > 0; left = pause - (System.nanoTime() - start)) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    pause = longer(pause);
  }

  long longer(long nanos) {
    return Math.min(longestPause, (long) (nanos * BACK_OFF));
  }

  private static void daemon(Runnable work) {
    Thread thread = new Thread(work, "jobwright-poller");
    thread.setDaemon(true);
    thread.start();
  }

  /** One call of {@link #watch}. Apart from its future, only the polling thread uses it. */
  private static final class Watch {
    final CompletableFuture<Map<JobId, JobStatus>> end = new CompletableFuture<>();
    final Set<JobId> unfinished;
    boolean over;

    private final List<JobId> ids;
    private final Consumer<JobStatus> listener;
    private final Map<JobId, JobStatus> latest = new HashMap<>();

    Watch(Collection<JobId> ids, Consumer<JobStatus> listener) {
      this.ids = List.copyOf(ids);
      this.unfinished = new LinkedHashSet<>(ids);
      this.listener = listener;
    }

    void update(Function<JobId, JobStatus> answer) {
      for (JobId id : List.copyOf(unfinished)) {
        JobStatus status = answer.apply(id);
        if (!status.equals(latest.put(id, status)) && !end.isDone()) {
          tell(status);
        }
        if (status.isFinal()) {
          unfinished.remove(id);
        }
      }
      if (unfinished.isEmpty()) {
        over = true;
        Map<JobId, JobStatus> all = new LinkedHashMap<>();
        ids.forEach(id -> all.put(id, Objects.requireNonNull(latest.get(id))));
        // A callback of the future may itself wait for a job, so it must not block this thread.
        daemon(() -> end.complete(Collections.unmodifiableMap(all)));
      }
    }

    private void tell(JobStatus status) {
      try {
        listener.accept(status);
      } catch (RuntimeException | AssertionError e) {
        end.completeExceptionally(e);
      }
    }
  }
}
