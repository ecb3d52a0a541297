package dev.jobwright.core.internal.runs;

import static dev.jobwright.core.internal.runs.RecordLines.decode;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The file {@code run} in a run's folder, as it was at one moment. Lines are only ever added to it.
 * Its format is described in docs/submitting.md, and stays readable in every later release.
 */
public final class RunRecord {
  /** Runs that were created in the same second are sorted by their first job's number. */
  public static final Comparator<RunRecord> OLDEST_FIRST =
      Comparator.comparing(RunRecord::created).thenComparing(RunRecord::firstNumber);

  static final Pattern HANDLE = Pattern.compile("\\d[\\w,.-]*+(?:@[\\w.@-]++)?");

  /** A step whose submit command was started, and whose result is not recorded. */
  record Doubt(int step, int attempt, Duration age) {}

  private final String folder;
  private final Instant now;
  private final int attempts;
  private final boolean busy;

  private final Map<String, String> header = new HashMap<>();
  private final List<RunPlan.Mark> marks = new ArrayList<>();
  private final List<RunPlan.Job> jobs = new ArrayList<>();
  private final Map<Integer, String> handles = new HashMap<>();
  private final Set<String> jobsWithRows = new HashSet<>();
  private final Set<String> handlers = new HashSet<>();
  private Instant lastAttempt = Instant.EPOCH;
  private Optional<Doubt> doubt = Optional.empty();
  private boolean released;
  private boolean refused;
  private boolean closed;

  /**
   * Reads what {@code read_run} prints.
   *
   * @throws SchedulerException if it is damaged, or of a later format
   */
  RunRecord(String text) {
    List<String> lines = text.lines().toList();
    try {
      String[] state = lines.get(0).split(" ", -1);
      folder = state[1];
      now = instant(state[2]);
      attempts = Integer.parseInt(state[3]);
      busy = !state[4].equals("idle");
      checkFormat(lines.get(1));
      lines.subList(2, lines.size()).forEach(line -> read(line.split(" ", -1)));
      checkWhole();
    } catch (IndexOutOfBoundsException | IllegalArgumentException | DateTimeException e) {
      throw new SchedulerException(
          "a run's record is damaged: " + text.lines().findFirst().orElse(""), e);
    }
  }

  /** The ids of those jobs whose steps have a handle, by name. */
  static Map<String, JobId> ids(
      String scheduler, List<RunPlan.Job> jobs, Map<Integer, String> handles) {
    Map<String, JobId> ids = new LinkedHashMap<>();
    for (RunPlan.Job job : jobs) {
      id(scheduler, job, handles).ifPresent(id -> ids.put(job.name(), id));
    }
    return ids;
  }

  /** The id of an array that is queued only in part has the numbers of those parts. */
  static Optional<JobId> id(String scheduler, RunPlan.Job job, Map<Integer, String> handles) {
    List<String> numbers = new ArrayList<>(1);
    String place = "";
    for (int step = job.step(); step <= job.lastStep() && handles.containsKey(step); step++) {
      String handle = handles.getOrDefault(step, "");
      int end = handle.contains("@") ? handle.indexOf('@') : handle.length();
      numbers.add(handle.substring(0, end));
      place = handle.substring(end);
    }
    return numbers.isEmpty()
        ? Optional.empty()
        : Optional.of(JobId.of(scheduler, NumberRanges.of(numbers) + job.idSuffix() + place));
  }

  /** The job of an {@code array} line. */
  static RunPlan.Job array(String[] words) {
    return new RunPlan.Job(
        decode(words[1]),
        Integer.parseInt(words[2]),
        decode(words[3]),
        OptionalInt.of(Integer.parseInt(words[4])));
  }

  public String folder() {
    return folder;
  }

  public String scheduler() {
    return field("scheduler");
  }

  public String name() {
    return field("name");
  }

  public Optional<String> key() {
    return Optional.ofNullable(header.get("key"));
  }

  /** By the host's clock. */
  public Instant created() {
    return instant(field("created"));
  }

  /** Whether a submitter is queueing its jobs right now. */
  public boolean isBusy() {
    return busy;
  }

  public List<RunPlan.Job> jobs() {
    return jobs;
  }

  /** The ids of the jobs that are known to be queued, by name. */
  public Map<String, JobId> ids() {
    return ids(scheduler(), jobs, handles);
  }

  /** The path of the file that was submitted to get this handle. */
  public Optional<String> fileOf(String handle) {
    return handles.entrySet().stream()
        .filter(step -> step.getValue().equals(handle))
        .findFirst()
        .map(step -> folder + "/" + marks.get(step.getKey()).file());
  }

  /** The ids of the jobs that run only after a failure. */
  public Set<JobId> idsOfHandlers() {
    Map<String, JobId> ids = new HashMap<>(ids());
    ids.keySet().retainAll(handlers);
    return Set.copyOf(ids.values());
  }

  /** The names of the jobs whose rows are kept in the folder, by id. */
  public Map<JobId, String> idsOfJobsWithRows() {
    Map<JobId, String> names = new LinkedHashMap<>();
    if (!jobsWithRows.isEmpty()) {
      ids().forEach((name, id) -> names.put(id, name));
      names.values().retainAll(jobsWithRows);
    }
    return names;
  }

  public boolean hasRows(String job) {
    return jobsWithRows.contains(job);
  }

  public boolean isWhollyQueued() {
    return handles.size() == marks.size();
  }

  /** Whether the last step that was tried is known not to be queued. */
  public boolean wasRefused() {
    return refused;
  }

  /** The time since it was made, or since its last attempt began. */
  public Duration idleFor() {
    return Duration.between(lastAttempt.isAfter(created()) ? lastAttempt : created(), now);
  }

  /** For a workflow that one step has queued, that step's own id. */
  public Optional<JobId> idOfOnlyStep() {
    return Optional.ofNullable(handles.get(0))
        .filter(any -> marks.size() == 1)
        .map(handle -> JobId.of(scheduler(), handle))
        .filter(id -> !ids().containsValue(id));
  }

  /** Whether another run has taken over the jobs that this one did not queue. */
  boolean isClosed() {
    return closed;
  }

  String digest() {
    return field("digest");
  }

  List<RunPlan.Mark> marks() {
    return marks;
  }

  /** By step. */
  Map<Integer, String> handles() {
    return handles;
  }

  int attempts() {
    return attempts;
  }

  Optional<Doubt> doubt() {
    return doubt.filter(open -> !handles.containsKey(open.step()));
  }

  boolean isReleased() {
    return released;
  }

  /** Lines of other kinds, and any that a full disk has cut short, are skipped. */
  private void read(String[] words) {
    switch (words[0] + "/" + words.length) {
      case "scheduler/2", "name/2", "key/2", "digest/2", "created/2" ->
          header.put(words[0], decode(words[1]));
      case "step/4" ->
          marks.add(new RunPlan.Mark(decode(words[1]), decode(words[2]), words[3].equals("held")));
      case "job/4" ->
          jobs.add(new RunPlan.Job(decode(words[1]), Integer.parseInt(words[2]), decode(words[3])));
      case "array/5" -> jobs.add(array(words));
      case "rows/2" -> jobsWithRows.add(decode(words[1]));
      case "handler/2" -> handlers.add(decode(words[1]));
      case "attempt/3" -> lastAttempt = instant(words[2]);
      case "trying/3" -> {
        Duration age = Duration.between(lastAttempt, now);
        doubt = Optional.of(new Doubt(step(words[1]), Integer.parseInt(words[2]), age));
        released = false;
        refused = false;
      }
      case "queued/3" -> {
        if (HANDLE.matcher(words[2]).matches()) {
          handles.put(step(words[1]), words[2]);
        }
      }
      case "absent/3" -> {
        doubt =
            doubt.filter(
                open ->
                    !String.join(" ", words)
                        .equals(RecordLines.absent(open.step(), open.attempt())));
        refused = doubt.isEmpty();
      }
      case "closed/1" -> closed = true;
      case "released/1" -> released = true;
      default -> {}
    }
  }

  private BigInteger firstNumber() {
    return new BigInteger(handles.getOrDefault(0, "" + Long.MAX_VALUE).replaceAll("\\D.*", ""));
  }

  private int step(String number) {
    return Objects.checkIndex(Integer.parseInt(number), marks.size());
  }

  /** Steps are queued in order. A gap would make a job that is queued look as if it were not. */
  private void checkWhole() {
    Objects.requireNonNull(created());
    int begun = Math.max(handles.size(), doubt.map(Doubt::step).orElse(0));
    if (!IntStream.range(0, begun).allMatch(handles::containsKey)) {
      throw new IllegalArgumentException("a step is missing");
    }
    jobs.forEach(job -> Objects.checkIndex(job.step(), marks.size()));
    Objects.requireNonNull(ids());
    Objects.requireNonNull(idOfOnlyStep());
  }

  private void checkFormat(String first) {
    if (!first.startsWith(RecordLines.FORMAT + " ")) {
      throw new IllegalArgumentException(first);
    }
    if (!first.equals(RecordLines.FIRST)) {
      throw SchedulerException.permanent(
          folder
              + " was written by a later Jobwright, as "
              + first
              + "; read it with that release");
    }
  }

  private String field(String name) {
    return header.getOrDefault(name, "");
  }

  private static Instant instant(String seconds) {
    return Instant.ofEpochSecond(Long.parseLong(seconds));
  }
}
