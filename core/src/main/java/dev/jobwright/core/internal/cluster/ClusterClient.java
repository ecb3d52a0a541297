package dev.jobwright.core.internal.cluster;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Absences;
import dev.jobwright.core.internal.client.Answers;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.client.Poller;
import dev.jobwright.core.internal.client.SubmissionListener;
import dev.jobwright.core.internal.client.TaskRows;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.client.Watch;
import dev.jobwright.core.internal.fetch.Fetch;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.logs.LogFollower;
import dev.jobwright.core.internal.logs.LogReader;
import dev.jobwright.core.internal.logs.LogText;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.resume.Resumer;
import dev.jobwright.core.internal.resume.RunCleaner;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The part of a client that is the same for every scheduler. Public clients delegate to it. */
public final class ClusterClient implements Client {
  /**
   * How long a job must stay unlisted before a single query calls it lost, and before a wait does.
   */
  private static final Duration BRIEF_ABSENCE = Duration.ofSeconds(3);

  private static final Duration LONG_ABSENCE = Duration.ofSeconds(15);

  private final Transport host;
  private final JobSubmitter submitter;
  private final JobControl control;
  private final UsageQuery usages;
  private final Runs runs;
  private final Optional<String> key;
  private final SubmissionListener submissions;

  public ClusterClient(
      Transport host, JobSubmitter submitter, JobControl control, UsageQuery usages) {
    this(host, submitter, control, usages, Optional.empty(), SubmissionListener.NONE);
  }

  private ClusterClient(
      Transport host,
      JobSubmitter submitter,
      JobControl control,
      UsageQuery usages,
      Optional<String> key,
      SubmissionListener submissions) {
    this.host = host;
    this.submitter = submitter;
    this.control = control;
    this.usages = usages;
    this.runs = new Runs(host, submitter.commands());
    this.key = key;
    this.submissions = submissions;
  }

  /** The same client, submitting under this key. */
  public ClusterClient withKey(String other) {
    return new ClusterClient(
        host, submitter, control, usages, Optional.of(Require.notBlank("key", other)), submissions);
  }

  public ClusterClient withListener(SubmissionListener listener) {
    return new ClusterClient(host, submitter, control, usages, key, listener);
  }

  @Override
  public Transport host() {
    return host;
  }

  @Override
  public JobControl control() {
    return control;
  }

  @Override
  public JobSubmitter submitter() {
    return submitter;
  }

  @Override
  public SubmissionListener listener() {
    return submissions;
  }

  @Override
  public UsageReport usageReport(JobId id) {
    return usages.report(id, this);
  }

  @Override
  public Runs runs() {
    return runs;
  }

  public Site site() {
    return submitter.site();
  }

  /** Looks up the rows of tasks, for any job that was submitted from the host's directory. */
  public TaskRows taskRows() {
    return new TaskRows(runs, control);
  }

  /** Whether the records in the host's directory show all these jobs to be failure handlers. */
  public boolean areHandlers(Collection<JobId> ids) {
    Map<String, Set<JobId>> byFolder = new HashMap<>();
    try {
      return ids.stream()
          .allMatch(
              id ->
                  runs.index()
                      .originOf(control.handle(id))
                      .map(
                          run ->
                              byFolder.computeIfAbsent(
                                  run.folder(), folder -> runs.read(folder).idsOfHandlers()))
                      .filter(handlers -> handlers.contains(id))
                      .isPresent());
    } catch (SchedulerException e) {
      return false;
    }
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    return new SubmitFlow(this, key).submit(job);
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    return new SubmitFlow(this, key).submit(workflow);
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return new SubmitFlow(this, key).dryRun(job);
  }

  @Override
  public SubmittedJob submitOnce(String runKey, JobSpec job) {
    return withKey(runKey).submit(job);
  }

  @Override
  public SubmittedWorkflow submitOnce(String runKey, Workflow workflow) {
    return withKey(runKey).submit(workflow);
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Absences absences = new Absences(BRIEF_ABSENCE);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    Collection<JobId> asked = ids;
    for (int answers = 0; answers < Absences.ANSWERS && !asked.isEmpty(); answers++) {
      if (answers > 0 && !pause(BRIEF_ABSENCE.dividedBy(Absences.ANSWERS - 1))) {
        break;
      }
      control
          .status(asked)
          .forEach((id, status) -> statuses.put(id, absences.weigh(status, control, runs.index())));
      asked = asked.stream().filter(absences::isInDoubt).toList();
    }
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    // An id that the query refuses would fail every watch that shares it.
    ids.forEach(control::handle);
    if (ids.isEmpty()) {
      return CompletableFuture.completedFuture(Map.of());
    }
    Absences absences = new Absences(LONG_ABSENCE);
    Watch watch =
        new Watch(
            ids,
            control::status,
            status -> absences.weigh(status, control, runs.index()),
            listener);
    Poller.of(host, control).add(watch);
    return watch.end;
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    control.cancel(ids);
    Poller.of(host, control).hurry();
  }

  @Override
  public String stdout(JobId id) {
    return new LogReader(host).joined(logs(id).stream().filter(log -> !log.holdsErrors()).toList());
  }

  @Override
  public String stderr(JobId id) {
    return new LogReader(host).joined(logs(id).stream().filter(LogFile::holdsErrors).toList());
  }

  @Override
  public List<LogFile> logs(JobId id) {
    Map<String, LogFile> byPath = new LinkedHashMap<>();
    control.logs(id).forEach(log -> byPath.merge(log.path(), log, LogFile::sharedWith));
    return List.copyOf(byPath.values());
  }

  /** Reads logs as they were written. If not all fit, the earlier ones are read whole. */
  public List<LogText> read(List<LogFile> logs) {
    return new LogReader(host).read(logs);
  }

  @Override
  public List<ListedJob> list() {
    return Answers.read("the list of jobs", control::list);
  }

  @Override
  public void hold(Collection<JobId> ids) {
    control.hold(ids);
  }

  @Override
  public void release(Collection<JobId> ids) {
    control.release(ids);
    Poller.of(host, control).hurry();
  }

  @Override
  public LogChunk readLogs(JobId id, LogPosition from) {
    return new LogFollower(this, host, control).read(id, from);
  }

  @Override
  public Usage usage(JobId id) {
    return usageReport(id).usage();
  }

  @Override
  public List<Path> fetch(JobId id, Path into) {
    return fetch(id, into, Fetch::log);
  }

  @Override
  public List<Path> fetch(JobId id, Path into, Consumer<Diagnostic> warnings) {
    return new Fetch(this, warnings).fetch(List.of(id), into);
  }

  @Override
  public SubmittedWorkflow resume(JobId id, ResumeOption... options) {
    return new Resumer(this).resume(id, List.of(options));
  }

  @Override
  public List<String> clean() {
    return new RunCleaner(this).clean();
  }

  /** Returns false if the thread is interrupted. */
  private static boolean pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
