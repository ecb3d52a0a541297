package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.client.Listings;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.JobRecords.Reading;
import dev.jobwright.core.internal.runs.NumberRanges;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Asks about, cancels and finds the logs of jobs, through their scheduler and their records. */
public final class RecordedControl implements JobControl {
  private final Transport host;
  private final JobQueue queue;
  private final JobRecords records;

  public RecordedControl(Transport host, Recorder recorder, JobQueue queue) {
    this.host = host;
    this.queue = queue;
    this.records = new JobRecords(host, recorder);
  }

  /** The job itself, or the tasks that the id stands for, in the order of their indices. */
  public List<RecordedTask> tasks(JobId id) {
    return survey(List.of(id)).tasks(parse(id));
  }

  @Override
  public String handle(JobId id) {
    return parse(id).numbers().get(0);
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Survey survey = survey(ids);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      RecordedId parsed = parse(id);
      List<RecordedTask> tasks = survey.tasks(parsed);
      if (parsed.index().isEmpty() && tasks.stream().allMatch(task -> task.index().isPresent())) {
        Map<Integer, JobStatus> byIndex = new HashMap<>();
        tasks.forEach(task -> byIndex.put(task.index().getAsInt(), task.status()));
        statuses.put(id, Statuses.ofArray(id, byIndex));
      } else {
        List<JobStatus> all = tasks.stream().map(RecordedTask::status).toList();
        statuses.put(id, Statuses.ofComponents(id, all).toBuilder().steps(List.of()).build());
      }
    }
    return statuses;
  }

  /** The latest job goes first, or the end of its parent would start it. */
  @Override
  public void cancel(Collection<JobId> ids) {
    Survey survey = survey(ids);
    Map<String, List<String>> keys = new HashMap<>();
    for (JobId id : ids) {
      for (RecordedTask task : survey.tasks(parse(id))) {
        survey
            .record(task.nativeId().number())
            .filter(record -> !task.status().isFinal())
            .ifPresent(
                record ->
                    keys.computeIfAbsent(record.path(), path -> new ArrayList<>())
                        .add(JobRecord.key(task.index())));
      }
    }
    List<NativeId> going = select(ids, survey, task -> survey.isListed(task.nativeId()));
    going.sort(Comparator.comparingLong(id -> -Long.parseLong(id.number())));
    if (going.isEmpty()) {
      return;
    }
    // A full disk must not keep anyone from cancelling.
    attempt(() -> records.noteCancelled(keys));
    try {
      queue.cancel(going);
    } catch (SchedulerException e) {
      attempt(() -> records.forgetCancelled(keys));
      throw e;
    }
  }

  @Override
  public void hold(Collection<JobId> ids) {
    apply(ids, JobState.PENDING, queue::hold);
  }

  @Override
  public void release(Collection<JobId> ids) {
    apply(ids, JobState.HELD, queue::release);
  }

  @Override
  public List<ListedJob> list() {
    Map<String, String> own = queue.own();
    Map<String, JobRecord> known = records.read(own.keySet(), Reading.PLAIN);
    Map<JobId, String> names = new LinkedHashMap<>();
    own.forEach(
        (number, name) -> {
          Optional<JobRecord> record = Optional.ofNullable(known.get(number));
          String value = NumberRanges.of(record.map(JobRecord::parts).orElse(List.of(number)));
          names.putIfAbsent(
              JobId.of(queue.scheduler(), value), record.flatMap(JobRecord::name).orElse(name));
        });
    return Listings.unfinished(this, names);
  }

  @Override
  public List<LogFile> logs(JobId id) {
    return growingLogs(id).stream().map(GrowingLog::file).toList();
  }

  @Override
  public List<GrowingLog> growingLogs(JobId id) {
    Survey survey = new Survey(queue, records, numbersOf(List.of(id)), Reading.WITH_LOGS);
    List<GrowingLog> logs = new ArrayList<>();
    for (RecordedTask task : survey.tasks(parse(id))) {
      Optional<JobRecord> job = survey.record(task.nativeId().number());
      if (job.isPresent()) {
        logs.addAll(RecordedLogs.of(task, job.get().logs(task.index())));
      } else if (!Set.of(JobState.PENDING, JobState.HELD).contains(task.status().state())) {
        queue.logs(task.nativeId()).forEach(log -> logs.add(GrowingLog.of(log)));
      }
    }
    return logs;
  }

  @Override
  public String followingFunctions(JobId id) {
    List<String> numbers = parse(id).numbers();
    return String.join(
        "\n",
        records.functions(),
        queue.stateFunction(numbers),
        "followed=(" + String.join(" ", numbers) + ")");
  }

  @Override
  public Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    String first = handle(job);
    Map<JobId, JobNumbers> numbers = new HashMap<>();
    for (JobId task : tasks) {
      OptionalInt index = parse(task).index();
      numbers.put(
          task, new JobNumbers(first + (index.isPresent() ? "." + index.getAsInt() : ""), first));
    }
    return numbers;
  }

  /** A history that lags may still tell more about these. */
  @Override
  public boolean restsOnAbsence(JobStatus status) {
    return status.state() == JobState.LOST
        || status.reason().filter(Set.of(Verdict.NEVER_RAN, Verdict.STOPPED)::contains).isPresent();
  }

  /** A record without a link is found only from its own directory. */
  @Override
  public String queueName() {
    return queue.scheduler() + " " + host.directory();
  }

  private void apply(Collection<JobId> ids, JobState from, Consumer<List<NativeId>> change) {
    List<NativeId> chosen = select(ids, survey(ids), task -> task.status().state() == from);
    if (!chosen.isEmpty()) {
      change.accept(chosen);
    }
  }

  /** What the scheduler is to be told: a whole array once, if any of its tasks is wanted. */
  private List<NativeId> select(
      Collection<JobId> ids, Survey survey, Predicate<RecordedTask> wanted) {
    Set<NativeId> chosen = new LinkedHashSet<>();
    for (JobId id : ids) {
      RecordedId parsed = parse(id);
      for (RecordedTask task : survey.tasks(parsed)) {
        if (wanted.test(task)) {
          chosen.add(
              parsed.index().isPresent() ? task.nativeId() : NativeId.of(task.nativeId().number()));
        }
      }
    }
    return new ArrayList<>(chosen);
  }

  private Survey survey(Collection<JobId> ids) {
    return new Survey(queue, records, numbersOf(ids), Reading.PLAIN);
  }

  private Set<String> numbersOf(Collection<JobId> ids) {
    return ids.stream()
        .flatMap(id -> parse(id).numbers().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private RecordedId parse(JobId id) {
    return RecordedId.of(queue.scheduler(), id);
  }

  /** Without the note, a job that is gone still comes out as cancelled or lost, only later. */
  private static void attempt(Runnable writing) {
    try {
      writing.run();
    } catch (SchedulerException ignored) {
      // See above.
    }
  }
}
