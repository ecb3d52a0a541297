package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.After;
import dev.jobwright.core.internal.recorded.JobRecords.Reading;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One look at some jobs: at the queue, at their records, and at the history where that helps. */
final class Survey {
  private final JobQueue queue;
  private final JobRecords store;
  private final Map<String, JobRecord> records = new HashMap<>();

  /** By job, and then by the scheduler's number of the task. */
  private final Map<String, Map<OptionalInt, JobStatus>> listed = new HashMap<>();

  private final Map<String, Map<OptionalInt, JobStatus>> history = new HashMap<>();

  private final Map<String, Map<OptionalInt, RecordedTask>> tasks = new HashMap<>();

  Survey(JobQueue queue, JobRecords store, Set<String> numbers, Reading reading) {
    this.queue = queue;
    this.store = store;
    look(numbers, reading);
    Set<NativeId> justFailed = new HashSet<>();
    history.forEach(
        (number, ends) ->
            ends.keySet().forEach(task -> justFailed.add(new NativeId(number, task))));
    List<String> unsettled = numbers.stream().filter(this::isUnsettled).toList();
    if (reading == Reading.PLAIN) {
      records.putAll(
          store.read(unsettled.stream().filter(records::containsKey).toList(), Reading.FRESH));
      unsettled = unsettled.stream().filter(this::isUnsettled).toList();
    }
    if (!unsettled.isEmpty()) {
      lookCloser(unsettled, numbers);
    }
    for (String number : numbers) {
      Optional<JobRecord> job = record(number);
      tasks.put(number, job.isPresent() ? recorded(number, job.get()) : foreign(number));
      job.ifPresent(record -> keepFailures(record, number, justFailed));
    }
  }

  Optional<JobRecord> record(String number) {
    return Optional.ofNullable(records.get(number));
  }

  boolean isListed(NativeId id) {
    return inQueue(id).isPresent();
  }

  /** What the id stands for, in the order of the indices. An unknown job or task is lost. */
  List<RecordedTask> tasks(RecordedId id) {
    List<RecordedTask> found = new ArrayList<>();
    for (String number : id.numbers()) {
      Map<OptionalInt, RecordedTask> all = tasks.getOrDefault(number, Map.of());
      if (id.index().isEmpty() && !all.isEmpty()) {
        found.addAll(all.values());
      } else {
        found.add(
            Optional.ofNullable(all.get(id.index())).orElseGet(() -> lost(number, id.index())));
      }
    }
    return found;
  }

  /** The queue comes first: a job that it lacks has written all that it ever will. */
  private void look(Collection<String> numbers, Reading reading) {
    if (!numbers.isEmpty()) {
      sort(queue.listed(numbers));
      records.putAll(store.read(numbers, reading));
    }
  }

  private void lookCloser(List<String> unsettled, Set<String> seen) {
    Map<String, Instant> queued = new LinkedHashMap<>();
    Set<String> parents = new LinkedHashSet<>();
    for (String number : unsettled) {
      queued.put(number, record(number).flatMap(JobRecord::queued).orElse(Instant.EPOCH));
      record(number).ifPresent(job -> job.parents().forEach(one -> parents.add(one.number())));
    }
    queue
        .history(queued)
        .forEach(
            (id, end) ->
                history
                    .computeIfAbsent(id.number(), number -> new HashMap<>())
                    .putIfAbsent(id.task(), end));
    parents.removeAll(seen);
    look(parents, Reading.FRESH);
  }

  /** The queue may tell only once why a job could not start. */
  private void keepFailures(JobRecord job, String number, Set<NativeId> fromQueue) {
    for (RecordedTask task : tasks.getOrDefault(number, Map.of()).values()) {
      if (fromQueue.contains(task.nativeId())
          && task.record() == TaskRecord.NONE
          && task.status().state() == JobState.FAILED) {
        task.status()
            .reason()
            .ifPresent(why -> store.noteFailure(job.path(), JobRecord.key(task.index()), why));
      }
    }
  }

  private void sort(Map<NativeId, JobStatus> answer) {
    answer.forEach(
        (id, status) ->
            (status.isFinal() ? history : listed)
                .computeIfAbsent(id.number(), number -> new HashMap<>())
                .put(id.task(), status));
  }

  private Optional<JobStatus> inQueue(NativeId id) {
    Map<OptionalInt, JobStatus> all = listed.getOrDefault(id.number(), Map.of());
    return Optional.ofNullable(all.get(id.task()))
        .or(() -> Optional.ofNullable(all.get(OptionalInt.empty())).filter(any -> all.size() == 1));
  }

  private Optional<JobStatus> inHistory(NativeId id) {
    return Optional.ofNullable(history.getOrDefault(id.number(), Map.of()).get(id.task()));
  }

  private boolean isUnsettled(String number) {
    JobRecord job = records.get(number);
    if (job == null) {
      return !listed.getOrDefault(number, Map.of()).keySet().equals(Set.of(OptionalInt.empty()));
    }
    return job.tasks().entrySet().stream()
        .anyMatch(
            task ->
                inQueue(task.getValue()).isEmpty()
                    && verdict(number, job, task.getKey()).recorded().isEmpty());
  }

  private Map<OptionalInt, RecordedTask> recorded(String number, JobRecord job) {
    Map<OptionalInt, RecordedTask> all = new LinkedHashMap<>();
    Optional<String> unmet = listed.containsKey(number) ? Optional.empty() : unmet(job);
    job.tasks()
        .forEach(
            (index, id) -> {
              Verdict verdict = verdict(number, job, index);
              JobStatus status =
                  inQueue(id)
                      .filter(any -> !verdict.isWithdrawn())
                      .or(verdict::recorded)
                      .orElseGet(() -> verdict.inferred(inHistory(id), unmet));
              all.put(
                  index,
                  new RecordedTask(
                      index,
                      id,
                      status.toBuilder().id(verdict.id()).build(),
                      verdict.task(),
                      job.queued(),
                      job.timeLimit(),
                      Optional.of(job.script())));
            });
    return all;
  }

  /** Whatever kept a parent from succeeding, it has not; so its own parents do not matter. */
  private Optional<String> unmet(JobRecord job) {
    for (JobRecord.Parent parent : job.parents()) {
      JobRecord other = records.get(parent.number());
      if (other == null || listed.containsKey(parent.number())) {
        continue;
      }
      boolean succeeded =
          other.tasks().keySet().stream()
              .map(index -> verdict(parent.number(), other, index).recorded())
              .allMatch(end -> end.filter(JobStatus::succeeded).isPresent());
      if (succeeded != (parent.on() == After.Outcome.SUCCESS)) {
        return Optional.of(
            other.name().map(Report::quote).orElse("job " + parent.number())
                + (succeeded ? " did not fail" : " did not succeed"));
      }
    }
    return Optional.empty();
  }

  /** A job without a record is what the scheduler says, with the scheduler's numbers as indices. */
  private Map<OptionalInt, RecordedTask> foreign(String number) {
    Map<OptionalInt, JobStatus> known = new HashMap<>(history.getOrDefault(number, Map.of()));
    known.putAll(listed.getOrDefault(number, Map.of()));
    if (known.size() > 1) {
      known.remove(OptionalInt.empty());
    }
    Map<OptionalInt, RecordedTask> all = new LinkedHashMap<>();
    known.entrySet().stream()
        .sorted(Comparator.comparingInt(task -> task.getKey().orElse(0)))
        .forEach(
            task -> all.put(task.getKey(), unrecorded(number, task.getKey(), task.getValue())));
    return all;
  }

  private RecordedTask lost(String number, OptionalInt index) {
    String reason =
        records.containsKey(number)
            ? "its job has no such task"
            : "the scheduler does not know it, and it has no record";
    return unrecorded(
        number, index, NativeId.of(number).status(JobState.LOST).reason(reason).build());
  }

  private RecordedTask unrecorded(String number, OptionalInt index, JobStatus status) {
    return new RecordedTask(
        index,
        new NativeId(number, index),
        status.toBuilder().id(id(number, index)).build(),
        TaskRecord.NONE,
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  private Verdict verdict(String number, JobRecord job, OptionalInt index) {
    return new Verdict(id(number, index), job, index);
  }

  private JobId id(String number, OptionalInt index) {
    return RecordedId.ofTask(queue.scheduler(), number, index);
  }
}
