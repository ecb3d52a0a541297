package dev.jobwright.core.internal.local;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.Poller;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The local scheduler's commands on one host. They work on the records that it keeps there. */
public final class LocalControl implements JobControl {
  private static final ResourceFiles FILES =
      ResourceFiles.of(LocalControl.class::getResourceAsStream);
  private static final String FUNCTIONS = FILES.shell("records.sh");

  /** Loaded only for a submission, so that a status query starts without FreeMarker. */
  private static final class Layouts {
    static final Layout START = Layout.load(FILES, "start.ftl");
  }

  private final Transport host;
  private final Optional<String> directory;

  /** The directory is that of the records on the host; empty for the default one. */
  public LocalControl(Transport host, Optional<String> directory) {
    this.host = host;
    this.directory = directory;
  }

  /** Asking this machine costs little, so it is asked more often than a cluster. */
  @Override
  public Poller newPoller() {
    return host.ssh().isEmpty()
        ? new Poller(this::status, Duration.ofMillis(50), Duration.ofSeconds(2))
        : Poller.forCluster(this::status);
  }

  @Override
  public void checkId(JobId id) {
    LocalId.of(id);
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<Integer, LocalRecord> records = read(ids);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      statuses.put(id, Objects.requireNonNull(records.get(LocalId.of(id).submission())).status(id));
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
  public List<String> logPaths(JobId id, boolean errors) {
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

  /** Writes the files of a new submission, starts its supervisor, and returns its number. */
  String start(List<Artifact> files) {
    Map<String, Encoded> values =
        Map.of(
            "findRecords", new Encoded(code(Map.of())),
            "writeFiles", new Encoded(Transport.writing(files)));
    Reply reply =
        host.shellInNewDirectory("starting the job", Layouts.START.code(values, Shell.BASH));
    if (!reply.succeeded()) {
      throw new SubmissionException(reply.complaint(), Map.of(), reply.isLost());
    }
    return reply.out().strip();
  }

  /** The records of these jobs, by the number of their submission. */
  private Map<Integer, LocalRecord> read(Collection<JobId> ids) {
    Map<Integer, List<String>> commands = new LinkedHashMap<>();
    ids.forEach(id -> commands.put(LocalId.of(id).submission(), List.of("print_record")));
    String[] texts =
        host.shell("reading the job's state", code(commands)).orThrow().split("\0", -1);
    Map<Integer, LocalRecord> records = new HashMap<>();
    for (int submission : commands.keySet()) {
      records.put(submission, new LocalRecord(texts[records.size()]));
    }
    return records;
  }

  /** Bash code that defines the functions of {@code records.sh}, and calls one per submission. */
  private String code(Map<Integer, List<String>> commands) {
    List<String> lines = new ArrayList<>(List.of(FUNCTIONS));
    lines.add(line(List.of("find_records"), directory.stream().toList()));
    commands.forEach(
        (submission, words) ->
            lines.add(line(List.of("in_submission", submission.toString()), words)));
    return String.join("\n", lines);
  }

  private static String line(List<String> start, List<String> rest) {
    return Shell.BASH.command(Words.texts(Copies.plusAll(start, rest)));
  }
}
