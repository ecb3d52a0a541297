package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Reads logs from a position. Finding a job's logs takes several commands, so the result is kept,
 * with a checksum of the job's state. The one call that reads the logs first checks that sum.
 */
public record LogFollower(Client client, Transport host, JobControl control) {
  private static final int MOST_REMEMBERED_JOBS = 1000;

  /** After this long the logs are looked up again, in case a change has not shown in the state. */
  private static final Duration LONGEST_TRUST = Duration.ofMinutes(5);

  /** By client, the latest look-up of each job, the least recently stored first. */
  private static final Map<Client, Map<JobId, Lookup>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * A job's logs.
   *
   * @param state as it was just before; empty if the look-up is not to be used again
   * @param former the paths of those that were an earlier attempt's, and may have unread lines
   */
  record Lookup(
      Optional<String> state,
      long nanoTime,
      boolean hasEnded,
      List<GrowingLog> logs,
      Set<String> former) {
    boolean isFresh() {
      return state.isPresent() && System.nanoTime() - nanoTime < LONGEST_TRUST.toNanos();
    }
  }

  public LogChunk read(JobId id, LogPosition from) {
    LogCursors cursors = new LogCursors(id, control.handle(id), from);
    String functions = control.followingFunctions(id);
    Optional<Lookup> known = recall(id);
    Optional<String> state;
    if (known.filter(Lookup::isFresh).isPresent()) {
      LogRound round = new LogRound(host, functions, known.get(), cursors);
      NewLogText answer = round.ask(known.get().state().orElseThrow());
      if (answer.isRead()) {
        return round.chunk(answer);
      }
      state = answer.state();
    } else {
      state = NewLogText.read(host, functions, NewLogText.NO_STATE, List.of(), false).state();
    }
    Lookup found = lookUp(id, state, known.map(Lookup::logs).orElse(List.of()));
    remember(id, found);
    LogRound round = new LogRound(host, functions, found, cursors);
    return round.chunk(round.ask(NewLogText.ANY_STATE));
  }

  /** The status comes first: if the job has ended by then, what is read after it is complete. */
  private Lookup lookUp(JobId id, Optional<String> state, List<GrowingLog> earlier) {
    JobStatus status = client.job(id).status();
    Map<String, GrowingLog> current = new LinkedHashMap<>();
    logs(status).forEach(log -> current.merge(log.file().path(), log, GrowingLog::sharedWith));
    Map<String, GrowingLog> all = new LinkedHashMap<>();
    earlier.stream()
        .filter(log -> !current.containsKey(log.file().path()))
        .forEach(log -> all.put(log.file().path(), GrowingLog.of(log.file())));
    Set<String> former = new HashSet<>(all.keySet());
    all.putAll(current);
    // Accounting can settle an unknown status while the queue stays the same.
    boolean isSettled =
        status.state() != JobState.UNKNOWN
            && status.tasks().values().stream().allMatch(task -> task.state() != JobState.UNKNOWN);
    return new Lookup(
        state.filter(any -> isSettled),
        System.nanoTime(),
        status.isFinal(),
        List.copyOf(all.values()),
        former);
  }

  private List<GrowingLog> logs(JobStatus status) {
    try {
      return control.growingLogs(status.id());
    } catch (SchedulerException first) {
      if (!first.isRetryable() || !status.isFinal()) {
        throw first;
      }
    }
    // A scheduler that answers, and has forgotten an ended job's logs, will not remember them.
    control.status(List.of(status.id()));
    try {
      return control.growingLogs(status.id());
    } catch (SchedulerException second) {
      SchedulerException lasting = SchedulerException.permanent("" + second.getMessage());
      lasting.addSuppressed(second);
      throw lasting;
    }
  }

  private Optional<Lookup> recall(JobId id) {
    return Optional.ofNullable(known().get(id));
  }

  private void remember(JobId id, Lookup lookup) {
    Map<JobId, Lookup> known = known();
    synchronized (known) {
      known.remove(id);
      known.put(id, lookup);
      if (known.size() > MOST_REMEMBERED_JOBS) {
        known.remove(known.keySet().iterator().next());
      }
    }
  }

  private Map<JobId, Lookup> known() {
    return KNOWN.computeIfAbsent(client, any -> Collections.synchronizedMap(new LinkedHashMap<>()));
  }
}
