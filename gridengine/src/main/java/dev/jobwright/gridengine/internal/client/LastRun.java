package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What accounting has of the run with which a job, or an array's task, ended.
 *
 * @param parallel the records of what it started with {@code qrsh -inherit}
 * @param restarted whether it had run before
 * @param queueLimit gives a limit of its queue by name, such as {@code h_rt}
 */
record LastRun(
    AccountingRecord script,
    List<AccountingRecord> parallel,
    boolean restarted,
    UnaryOperator<String> queueLimit) {
  /** The job's record has the host's time, and accounting has the master's. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  /** The job went back into the queue. */
  private static final Set<Integer> REQUEUED = Set.of(24, 25);

  /** The script ran to its end, and what the site runs after it failed. */
  private static final Set<Integer> AFTER_THE_JOB = Set.of(12, 13, 14, 15, 16);

  private static final int OVER_A_LIMIT = 37;

  /** Univa and Altair tell the limits apart. */
  private static final Map<Integer, FailureCause> LIMITS =
      Map.of(44, FailureCause.TIME, 46, FailureCause.MEMORY, 47, FailureCause.MEMORY);

  private static final Map<Integer, String> FAILURES =
      Map.ofEntries(
          Map.entry(8, "the site's prolog failed"),
          Map.entry(10, "the parallel environment could not start"),
          Map.entry(17, "it was killed: by qdel, or by a signal"),
          Map.entry(19, "its node failed"),
          Map.entry(26, "it could not open its log"),
          Map.entry(27, "its shell was not found"),
          Map.entry(28, "it could not enter its directory"),
          Map.entry(30, "it ended with status 100, which Grid Engine takes as an error"),
          Map.entry(OVER_A_LIMIT, "it was over its limit of time, CPU time or memory"),
          Map.entry(100, "it was killed: by qdel, or by a signal"));

  /**
   * The runs of those jobs and tasks that have a record; empty if the host has no accounting.
   *
   * @param queued by number, when each job was submitted; the epoch if that is not known
   */
  static Optional<Map<NativeId, LastRun>> of(Commands commands, Map<String, Instant> queued) {
    Map<String, Settings> known = new HashMap<>();
    Function<String, Settings> queues =
        queue -> known.computeIfAbsent(queue, name -> Settings.ofQueue(commands, name));
    return commands
        .accounting(queued.keySet(), Collections.min(queued.values()).minus(CLOCK_SKEW))
        .map(records -> of(records, queued, queues));
  }

  private static Map<NativeId, LastRun> of(
      List<AccountingRecord> records,
      Map<String, Instant> queued,
      Function<String, Settings> queues) {
    Map<NativeId, List<AccountingRecord>> byTask = new HashMap<>();
    // A number that is used again has the records of the earlier job too.
    Map<String, String> latest = new HashMap<>();
    records.forEach(record -> latest.put(record.id().number(), record.job()));
    for (AccountingRecord record : records) {
      Instant since = queued.getOrDefault(record.id().number(), Instant.MAX).minus(CLOCK_SKEW);
      if (record.job().equals(latest.get(record.id().number()))
          && record.time("qsub_time").filter(time -> time.isBefore(since)).isEmpty()) {
        byTask.computeIfAbsent(record.id(), id -> new ArrayList<>()).add(record);
      }
    }
    Map<NativeId, LastRun> runs = new HashMap<>();
    byTask.forEach((id, all) -> last(all, queues).ifPresent(run -> runs.put(id, run)));
    return runs;
  }

  /** The script's record comes after those of its parallel tasks. */
  private static Optional<LastRun> last(
      List<AccountingRecord> all, Function<String, Settings> queues) {
    List<AccountingRecord> scripts =
        all.stream().filter(record -> record.text("pe_taskid").isEmpty()).toList();
    if (scripts.isEmpty() || REQUEUED.contains(scripts.get(scripts.size() - 1).failed())) {
      return Optional.empty();
    }
    AccountingRecord script = scripts.get(scripts.size() - 1);
    Instant start = script.time("start_time").orElse(Instant.MAX);
    List<AccountingRecord> parallel =
        all.stream()
            .filter(record -> !record.equals(script) && !script.text("granted_pe").isEmpty())
            .filter(record -> !REQUEUED.contains(record.failed()))
            .filter(
                record ->
                    record.time("start_time").filter(time -> !time.isBefore(start)).isPresent())
            .toList();
    String instance = script.text("qname") + "@" + script.text("hostname");
    return Optional.of(
        new LastRun(
            script,
            parallel,
            scripts.stream().anyMatch(record -> REQUEUED.contains(record.failed())),
            limit -> queues.apply(instance).text(limit)));
  }

  JobStatus status() {
    NativeId id = script.id();
    int failed = script.failed();
    JobStatus.Builder status;
    if (!script.text("deleted_by").isEmpty()) {
      status = id.status(JobState.CANCELLED).reason("deleted by " + script.text("deleted_by"));
    } else if (cause().equals(Optional.of(FailureCause.TIME))) {
      status = id.status(JobState.TIMED_OUT).reason("it was stopped at its time limit");
    } else if (cause().isPresent()) {
      status = id.status(JobState.FAILED).reason("it was stopped at its memory limit");
    } else if (failed == 0 || AFTER_THE_JOB.contains(failed)) {
      status = id.status(script.exitStatus() == 0 ? JobState.SUCCEEDED : JobState.FAILED);
    } else {
      String words = FAILURES.getOrDefault(failed, "see sge_status(5)");
      status = id.status(JobState.FAILED).reason(words + " (failed " + failed + ")");
    }
    // A script that never ran has status 0.
    if (script.exitStatus() != 0 || failed == 0 || AFTER_THE_JOB.contains(failed)) {
      Statuses.exited(status, script.exitStatus());
    }
    return status.build();
  }

  /** The limit at which Grid Engine stopped it. One code stands for them all, so figures decide. */
  Optional<FailureCause> cause() {
    if (script.failed() != OVER_A_LIMIT) {
      return Optional.ofNullable(LIMITS.get(script.failed()));
    }
    Duration elapsed = elapsed().orElse(Duration.ZERO).plusSeconds(1);
    if (timeLimit().filter(limit -> elapsed.compareTo(limit) >= 0).isPresent()) {
      return Optional.of(FailureCause.TIME);
    }
    long used = Amounts.memory(script.text("maxvmem"), 1).map(Memory::bytes).orElse(0L);
    return Amounts.memory(limit("h_vmem"), 1)
        .filter(perSlot -> used >= perSlot.bytes())
        .map(any -> FailureCause.MEMORY);
  }

  Optional<Duration> elapsed() {
    return script
        .time("start_time")
        .flatMap(start -> script.time("end_time").map(end -> Duration.between(start, end)))
        .filter(time -> !time.isNegative());
  }

  Optional<Duration> timeLimit() {
    return Amounts.duration(limit("h_rt"));
  }

  private String limit(String name) {
    String asked = script.requested(name);
    return asked.isEmpty() ? queueLimit.apply(name) : asked;
  }
}
