package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The local scheduler's commands on one host. They work on the records that it keeps there. */
record LocalControl(Transport host, LocalRecords records) implements JobControl {
  /** Asking this machine costs little, so it is asked more often than a cluster. */
  @Override
  public Pauses pauses() {
    return host.isRemote()
        ? Pauses.CLUSTER
        : new Pauses(Duration.ofMillis(50), Duration.ofSeconds(2));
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

  /** The records are files, which say the same each time. */
  @Override
  public boolean restsOnAbsence(JobStatus status) {
    return false;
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
    Map<Integer, List<String>> commands = new TreeMap<>();
    for (JobId id : ids) {
      LocalId job = LocalId.of(id);
      commands
          .computeIfAbsent(job.submission(), any -> new ArrayList<>(List.of("tell_supervisor")))
          .add("cancel " + job.job() + " " + (job.isWhole() ? "all" : job.index()));
    }
    host.shell("cancelling", code(commands)).orThrow();
  }

  @Override
  public List<LogFile> logs(JobId id) {
    List<LogFile> logs = new ArrayList<>();
    for (boolean errors : List.of(false, true)) {
      logPaths(id, errors)
          .forEach(path -> logs.add(new LogFile(OptionalInt.empty(), path, errors, false)));
    }
    return logs;
  }

  private List<String> logPaths(JobId id, boolean errors) {
    LocalId job = LocalId.of(id);
    List<String> indices =
        Objects.requireNonNull(read(List.of(id)).get(job.submission())).indices(job);
    if (indices.isEmpty()) {
      throw new SchedulerException("there is no record of " + id + ", so its logs cannot be found");
    }
    List<String> command =
        Copies.plusAll(
            List.of("print_log_paths", errors ? "stderr" : "stdout", Integer.toString(job.job())),
            indices);
    String paths = host.shell("finding the log", code(Map.of(job.submission(), command))).orThrow();
    return Pattern.compile("\0").splitAsStream(paths).toList();
  }

  /** The records of these jobs, by the number of their submission. */
  private Map<Integer, LocalRecord> read(Collection<JobId> ids) {
    Map<Integer, List<String>> commands = new LinkedHashMap<>();
    ids.forEach(id -> commands.put(LocalId.of(id).submission(), List.of("print_record")));
    String[] texts =
        host.shell("reading the job's state", code(commands)).orThrow().split("\0", -1);
    Map<Integer, LocalRecord> found = new HashMap<>();
    for (int submission : commands.keySet()) {
      found.put(submission, new LocalRecord(texts[found.size()]));
    }
    return found;
  }

  /** Bash code that defines the functions of {@code records.sh}, and calls one per submission. */
  private String code(Map<Integer, List<String>> commands) {
    List<String> lines = new ArrayList<>(List.of(records.functions()));
    commands.forEach(
        (submission, words) ->
            lines.add(line(List.of("in_submission", submission.toString()), words)));
    return String.join("\n", lines);
  }

  private static String line(List<String> start, List<String> rest) {
    return Shell.BASH.command(Words.texts(Copies.plusAll(start, rest)));
  }
}
