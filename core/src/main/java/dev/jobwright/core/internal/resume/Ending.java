package dev.jobwright.core.internal.resume;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for jobs that are about to end. */
final class Ending {
  private Ending() {}

  /** Whether all were seen to end in time. */
  static boolean await(Scheduler client, Collection<JobId> ids, Duration most) {
    CompletableFuture<?> end = client.watch(ids, status -> {});
    try {
      end.get(most.toSeconds(), TimeUnit.SECONDS);
      return true;
    } catch (TimeoutException | ExecutionException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SchedulerException("interrupted while waiting for " + ids, e);
    } finally {
      end.cancel(false);
    }
  }
}
