package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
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
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One caller's wait for some jobs. The polling thread feeds it. Its listener and its future's
 * callbacks run on other threads, one after another, so a slow one holds up only this wait.
 */
public final class Watch {
  static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "jobwright-watch");
            thread.setDaemon(true);
            return thread;
          });

  public final CompletableFuture<Map<JobId, JobStatus>> end = new CompletableFuture<>();

  /** Gives a status for every id, also for those of other watches of the same queue. */
  final Function<Collection<JobId>, Map<JobId, JobStatus>> query;

  private final List<JobId> ids;
  private final Set<JobId> unfinished;
  private final UnaryOperator<JobStatus> weigh;
  private final Consumer<JobStatus> listener;
  private final Map<JobId, JobStatus> latest = new HashMap<>();
  private CompletableFuture<?> told = CompletableFuture.completedFuture(null);
  private boolean over;

  /** Each status that a query gives goes through {@code weigh} first. */
  public Watch(
      Collection<JobId> ids,
      Function<Collection<JobId>, Map<JobId, JobStatus>> query,
      UnaryOperator<JobStatus> weigh,
      Consumer<JobStatus> listener) {
    this.ids = List.copyOf(ids);
    this.unfinished = new LinkedHashSet<>(ids);
    this.query = query;
    this.weigh = weigh;
    this.listener = listener;
  }

  Set<JobId> unfinished() {
    return unfinished;
  }

  boolean isOver() {
    return over || end.isDone();
  }

  void update(Function<JobId, JobStatus> answer) {
    List<JobStatus> changes = new ArrayList<>();
    for (JobId id : List.copyOf(unfinished)) {
      JobStatus status = weigh.apply(answer.apply(id));
      if (!status.equals(latest.put(id, status))) {
        changes.add(status);
      }
      if (status.isFinal()) {
        unfinished.remove(id);
      }
    }
    if (!changes.isEmpty()) {
      inTurn(() -> changes.stream().takeWhile(change -> !end.isDone()).forEach(listener));
    }
    if (unfinished.isEmpty()) {
      over = true;
      Map<JobId, JobStatus> all = new LinkedHashMap<>();
      ids.forEach(id -> all.put(id, Objects.requireNonNull(latest.get(id))));
      inTurn(() -> end.complete(Collections.unmodifiableMap(all)));
    }
  }

  void fail(Throwable cause) {
    over = true;
    inTurn(() -> end.completeExceptionally(cause));
  }

  private void inTurn(Runnable work) {
    told =
        told.thenRunAsync(
            () -> {
              try {
                work.run();
              } catch (RuntimeException | Error e) {
                end.completeExceptionally(e);
              }
            },
            THREADS);
  }
}
