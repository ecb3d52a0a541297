package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds the status of jobs with one {@code squeue} and at most one {@code sacct}. The controller
 * knows the latest attempt, so its answer wins; accounting adds steps, and the jobs that the
 * controller has forgotten.
 */
final class StatusQuery {
  private static final int MOST_REMEMBERED = 100_000;

  private final SlurmCommands commands;

  /** The final statuses seen so far, by job and part. They stand in if there is no accounting. */
  private final Map<SlurmId, Map<String, JobStatus>> seen = new LinkedHashMap<>();

  StatusQuery(SlurmCommands commands) {
    this.commands = commands;
  }

  /**
   * What accounting said.
   *
   * @param rows empty if the cluster has no accounting, or it could not be asked
   * @param failure why it could not be asked
   */
  private record Accounting(Optional<StatusRows> rows, Optional<String> failure) {}

  Map<JobId, JobStatus> of(Collection<JobId> ids) {
    Map<JobId, SlurmId> parsed = new LinkedHashMap<>();
    ids.forEach(id -> parsed.put(id, SlurmId.of(id)));
    Map<SlurmId, JobStatus> found = new HashMap<>();
    SlurmCommands.inBatches(parsed.values(), (cluster, batch) -> ask(cluster, batch, found));
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    parsed.forEach(
        (id, parts) ->
            statuses.put(id, Objects.requireNonNull(found.get(parts)).toBuilder().id(id).build()));
    return Collections.unmodifiableMap(statuses);
  }

  private void ask(String cluster, List<SlurmId> ids, Map<SlurmId, JobStatus> found) {
    Map<String, List<SlurmId>> byNumber =
        ids.stream()
            .collect(
                Collectors.groupingBy(SlurmId::number, LinkedHashMap::new, Collectors.toList()));
    String selection = "--jobs=" + String.join(",", byNumber.keySet());
    StatusRows queue =
        new StatusRows(
            "squeue", cluster, commands.squeue(cluster, selection, StatusRows.SQUEUE_FORMAT));
    Accounting accounting =
        accounting(
            cluster,
            ids.stream()
                .filter(id -> !isUnderWay(id, queue.of(id.number())))
                .map(SlurmId::number)
                .distinct()
                .toList());
    byNumber.forEach(
        (number, same) -> {
          Map<String, JobStatus> rows = merge(same.get(0).with(""), queue.of(number), accounting);
          same.forEach(id -> found.put(id, status(id, rows, accounting)));
        });
  }

  /** Whether the controller lists every part as unfinished, so that accounting is not needed. */
  private static boolean isUnderWay(SlurmId id, Map<String, JobStatus> queued) {
    return id.parts().stream().map(queued::get).allMatch(row -> row != null && !row.isFinal());
  }

  private Accounting accounting(String cluster, List<String> numbers) {
    try {
      return new Accounting(
          numbers.isEmpty()
              ? Optional.of(new StatusRows("sacct", cluster, ""))
              : commands
                  .sacct(cluster, numbers, "--format=" + StatusRows.SACCT_FORMAT)
                  .map(text -> new StatusRows("sacct", cluster, text)),
          Optional.empty());
    } catch (SchedulerException e) {
      return new Accounting(Optional.empty(), Optional.of(String.valueOf(e.getMessage())));
    }
  }

  /** The rows of a job, its tasks or its components, each with its steps. */
  private Map<String, JobStatus> merge(
      SlurmId job, Map<String, JobStatus> queued, Accounting accounting) {
    Map<String, JobStatus> recorded =
        accounting.rows().map(rows -> rows.of(job.number())).orElseGet(() -> remember(job, queued));
    Map<String, List<JobStatus>> steps = new HashMap<>();
    recorded.forEach(
        (part, row) -> {
          if (part.contains(".")) {
            steps
                .computeIfAbsent(part.substring(0, part.indexOf('.')), owner -> new ArrayList<>())
                .add(row);
          }
        });
    Map<String, JobStatus> rows = new LinkedHashMap<>(recorded);
    if (accounting.rows().isPresent()) {
      rows.replaceAll(
          (part, row) -> part.contains(".") ? row : fromAccounting(row, steps.containsKey(part)));
    }
    // Until a heterogeneous job starts, accounting has one row for all its components.
    if (queued.containsKey("+0")) {
      rows.remove("");
    }
    rows.putAll(queued);
    steps.forEach(
        (part, own) ->
            rows.computeIfPresent(part, (key, row) -> row.toBuilder().steps(own).build()));
    return rows;
  }

  private static JobStatus fromAccounting(JobStatus row, boolean started) {
    if (!row.isFinal()) {
      return row.toBuilder()
          .state(JobState.UNKNOWN)
          .reason("it has left the queue, and accounting does not have its end yet")
          .build();
    }
    // Accounting loses the reason, but names the user if one cancelled the job.
    return !started && row.nativeState().equals(Optional.of("CANCELLED"))
        ? row.toBuilder()
            .state(JobState.SKIPPED)
            .reason("Slurm removed it before it started")
            .build()
        : row;
  }

  private synchronized Map<String, JobStatus> remember(SlurmId job, Map<String, JobStatus> queued) {
    Map<String, JobStatus> ended = new HashMap<>(seen.getOrDefault(job, Map.of()));
    ended.putAll(queued);
    ended.values().removeIf(row -> !row.isFinal());
    seen.put(job, ended);
    if (seen.size() > MOST_REMEMBERED) {
      seen.remove(seen.keySet().iterator().next());
    }
    return ended;
  }

  private static JobStatus status(SlurmId id, Map<String, JobStatus> rows, Accounting accounting) {
    if (rows.containsKey(id.part())) {
      return rows.get(id.part());
    }
    List<String> parts =
        id.part().isEmpty()
            ? rows.keySet().stream().filter(part -> !part.contains(".")).toList()
            : id.parts();
    if (rows.isEmpty() || parts.isEmpty() || parts.equals(List.of(id.part()))) {
      return missing(id, rows, accounting);
    }
    if (parts.get(0).startsWith("+")) {
      return Statuses.ofComponents(id.toJobId(), parts.stream().map(rows::get).toList());
    }
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (String part : parts) {
      JobStatus row = rows.get(part);
      tasks.put(
          Integer.valueOf(part.substring(1)),
          row == null ? missing(id.with(part), rows, accounting) : row);
    }
    JobStatus array = Statuses.ofArray(id.toJobId(), tasks);
    // A bare number does not say which tasks there are, and the controller may have dropped some.
    return array.isFinal() && id.part().isEmpty() && accounting.failure().isPresent()
        ? missing(id, rows, accounting)
        : array;
  }

  private static JobStatus missing(SlurmId id, Map<String, JobStatus> rows, Accounting accounting) {
    JobStatus.Builder status = JobStatus.builder(id.toJobId(), JobState.LOST);
    if (accounting.failure().isPresent()) {
      return status.state(JobState.UNKNOWN).reason(accounting.failure().get()).build();
    }
    if (accounting.rows().isEmpty()) {
      return status.reason("Slurm has forgotten it, and this cluster keeps no accounts").build();
    }
    if (id.part().matches("_\\d+") && !rows.isEmpty() && !rows.containsKey("")) {
      return status
          .state(JobState.CANCELLED)
          .reason(
              "its array has no such task; one that is cancelled while it waits leaves no record")
          .build();
    }
    return status.reason("neither the queue nor accounting has this job").build();
  }
}
