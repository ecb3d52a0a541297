package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Asks one queue about the jobs of all this JVM's watches at once, and less often as time passes.
 * It has a thread only while something is watched.
 */
public final class Poller {
  private record Key(List<String> address, String queue, Pauses pauses) {}

  private static final Map<Key, Poller> SHARED = new ConcurrentHashMap<>();

  private final Pauses pauses;
  private final List<Watch> watches = new ArrayList<>();
  private Duration pause;
  private boolean polling;

  Poller(Pauses pauses) {
    this.pauses = pauses;
    this.pause = pauses.shortest();
  }

  public static Poller of(Transport host, JobControl control) {
    Key key = new Key(host.address(), control.queueName(), host.pauses().orElse(control.pauses()));
    return SHARED.computeIfAbsent(key, absent -> new Poller(key.pauses()));
  }

  public synchronized void add(Watch watch) {
    watches.add(watch);
    hurry();
    if (!polling) {
      polling = true;
      Watch.THREADS.execute(this::poll);
    }
  }

  /** Goes back to the shortest pause, since a change is expected, as after a cancellation. */
  public synchronized void hurry() {
    pause = pauses.shortest();
    notifyAll();
  }

  private void poll() {
    for (List<Watch> round = open(); !round.isEmpty(); round = open()) {
      try {
        ask(round);
        rest();
      } catch (InterruptedException | RuntimeException | Error e) {
        round.forEach(watch -> watch.fail(e));
      }
    }
  }

  private synchronized List<Watch> open() {
    watches.removeIf(Watch::isOver);
    polling = !watches.isEmpty();
    return List.copyOf(watches);
  }

  private static void ask(List<Watch> round) {
    Set<JobId> ids = new LinkedHashSet<>();
    round.forEach(watch -> ids.addAll(watch.unfinished()));
    try {
      Map<JobId, JobStatus> statuses = round.get(0).query.apply(ids);
      round.forEach(watch -> watch.update(id -> Objects.requireNonNull(statuses.get(id))));
    } catch (SchedulerException e) {
      if (e.isRetryable()) {
        String reason = String.valueOf(e.getMessage());
        round.forEach(
            watch ->
                watch.update(id -> JobStatus.builder(id, JobState.UNKNOWN).reason(reason).build()));
      } else if (round.size() == 1) {
        round.get(0).fail(e);
      } else {
        // The cause may be one watch's id, such as that of a cluster which does not exist.
        round.forEach(watch -> ask(List.of(watch)));
      }
    }
  }

  private synchronized void rest() throws InterruptedException {
    long start = System.nanoTime();
    for (long left = pause.toNanos();
        left > 0;
        left = pause.toNanos() - (System.nanoTime() - start)) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    pause = pauses.after(pause);
  }
}
