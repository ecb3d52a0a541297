package dev.jobwright.core.internal.local;

import static java.util.stream.Collectors.joining;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The local scheduler's commands on one host. They work on the records that it keeps there. */
record LocalControl(Transport host, LocalRecords records) implements JobControl {
  private static final Pattern LOG =
      Pattern.compile("\\G(-|\\d{1,9})\0(stdout|stderr)\0([^\0]++)\0");

  /** Asking this machine costs little, so it is asked more often than a cluster. */
  @Override
  public Pauses pauses() {
    return host.isRemote()
        ? Pauses.CLUSTER
        : new Pauses(Duration.ofMillis(50), Duration.ofSeconds(2));
  }

  @Override
  public Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    Map<JobId, JobNumbers> numbers = new LinkedHashMap<>();
    tasks.forEach(task -> numbers.put(task, new JobNumbers(task.value(), job.value())));
    return numbers;
  }

  @Override
  public String queueName() {
    String base =
        records.directory().filter(path -> !path.startsWith("/")).isPresent()
            ? host.directory()
            : "";
    return String.join("\0", LocalId.SCHEDULER, base, records.directory().orElse(""));
  }

  @Override
  public String handle(JobId id) {
    return Integer.toString(LocalId.of(id).submission());
  }

  /** A shared file system may show another machine's new folder late. */
  @Override
  public boolean restsOnAbsence(JobStatus status) {
    return status.reason().filter(LocalRecord.NO_FOLDER::equals).isPresent();
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<Integer, LocalRecord> found = read(ids);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      statuses.put(id, Objects.requireNonNull(found.get(LocalId.of(id).submission())).status(id));
    }
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    host.run(records.call("cancelling", "cancel_tasks").withInput(taskLists(ids))).orThrow();
  }

  @Override
  public void hold(Collection<JobId> ids) {
    changeHolds("holding", "hold", ids);
  }

  @Override
  public void release(Collection<JobId> ids) {
    changeHolds("releasing", "release", ids);
  }

  @Override
  public List<ListedJob> list() {
    Call call = Call.ofFunction("listing", records.queueFunctions(), List.of("list_submissions"));
    String answer = host.run(call).orThrow();
    if (!answer.endsWith("end\n")) {
      throw notUnderstood(call, answer);
    }
    List<LocalListing> open =
        answer
            .lines()
            .filter(line -> line.stripTrailing().matches("\\d{1,9} .+"))
            .map(LocalListing::of)
            .sorted(Comparator.comparingInt(LocalListing::number))
            .toList();
    Map<Integer, LocalRecord> found = read(open.stream().map(LocalListing::firstId).toList());
    List<ListedJob> jobs = new ArrayList<>();
    for (LocalListing submission : open) {
      LocalRecord record = Objects.requireNonNull(found.get(submission.number()));
      submission
          .names(Math.max(1, record.jobCount()))
          .forEach((id, name) -> jobs.add(ListedJob.of(name, record.status(id))));
    }
    return jobs.stream().filter(job -> !job.status().isFinal()).toList();
  }

  @Override
  public String followingFunctions(JobId id) {
    LocalId job = LocalId.of(id);
    String words = job.submission() + " " + job.job() + " " + job.index();
    return records.queueFunctions() + "\njob_state() { print_job_state " + words + "; }";
  }

  private void changeHolds(String name, String verb, Collection<JobId> ids) {
    Call call = Call.ofFunction(name, records.queueFunctions(), List.of("change_holds", verb));
    host.run(call.withInput(taskLists(ids))).orThrow();
  }

  /** For each submission, its number and the lines that name its tasks. */
  private static List<String> taskLists(Collection<JobId> ids) {
    // Children mostly come after their parents. An earlier release's supervisor takes one job at a
    // time, and would skip the children of each.
    Map<Integer, Map<Integer, List<LocalId>>> bySubmission = new TreeMap<>();
    for (JobId id : ids) {
      LocalId job = LocalId.of(id);
      bySubmission
          .computeIfAbsent(job.submission(), any -> new TreeMap<>(Comparator.reverseOrder()))
          .computeIfAbsent(job.job(), any -> new ArrayList<>())
          .add(job);
    }
    List<String> input = new ArrayList<>();
    bySubmission.forEach(
        (submission, jobs) -> {
          input.add(submission.toString());
          input.add(jobs.values().stream().map(LocalControl::line).collect(joining("\n")));
        });
    return input;
  }

  @Override
  public List<LogFile> logs(JobId id) {
    LocalId job = LocalId.of(id);
    List<String> started =
        Objects.requireNonNull(read(List.of(id)).get(job.submission())).startedIndices(id);
    if (started.isEmpty()) {
      return List.of();
    }
    Call call =
        records.call("finding the log", "print_logs", "" + job.submission(), "" + job.job());
    String answer = host.run(call.withInput(started)).orThrow();
    List<LogFile> logs = new ArrayList<>();
    Matcher log = LOG.matcher(answer);
    int end = 0;
    for (; log.find(); end = log.end()) {
      OptionalInt task =
          log.group(1).equals(LocalId.WHOLE)
              ? OptionalInt.empty()
              : OptionalInt.of(Integer.parseInt(log.group(1)));
      logs.add(new LogFile(task, log.group(3), log.group(2).equals("stderr"), true));
    }
    if (logs.size() < started.size() || !answer.substring(end).equals("end\0")) {
      throw notUnderstood(call, answer);
    }
    return logs;
  }

  /** The records of these jobs, by the number of their submission. */
  private Map<Integer, LocalRecord> read(Collection<JobId> ids) {
    List<String> numbers = ids.stream().map(this::handle).distinct().toList();
    String mark = "record-" + UUID.randomUUID();
    Call call = records.call("reading the job's state", "print_records", mark);
    String answer = host.run(call.withInput(numbers)).orThrow();
    Map<Integer, LocalRecord> found = new HashMap<>();
    int end = 0;
    for (String number : numbers) {
      String label = mark + " " + number;
      int start = answer.indexOf(label + " ", end);
      end = answer.indexOf(label + "\n", start);
      int events = answer.indexOf('\n', start) + 1;
      if (start < 0 || end < events) {
        throw notUnderstood(call, answer);
      }
      String supervisor = answer.substring(start + label.length(), events).strip();
      found.put(
          Integer.valueOf(number), new LocalRecord(supervisor, answer.substring(events, end)));
    }
    return found;
  }

  /** Some tasks of one job, as supervisor.sh reads them. */
  private static String line(List<LocalId> tasks) {
    return tasks.get(0).job()
        + " "
        + (tasks.stream().anyMatch(LocalId::isWhole)
            ? "all"
            : tasks.stream().map(LocalId::index).collect(joining(" ")));
  }

  private static SchedulerException notUnderstood(Call call, String answer) {
    return new SchedulerException(
        call.name() + " gave an answer that is not understood: " + Report.quote(answer));
  }
}
