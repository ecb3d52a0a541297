package dev.jobwright.core.internal.runs;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The runs of one directory on one host, as one scheduler's client sees them. */
public final class Runs {
  /**
   * What was queued.
   *
   * @param ids by the jobs' names, in the workflow's order
   * @param warnings those of the rendering, and then the scheduler's
   */
  public record Receipt(Map<String, JobId> ids, List<Diagnostic> warnings) {
    /** What to tell the user. Both lists start with the warnings from reading the file. */
    public List<Diagnostic> warningsWith(List<Diagnostic> ofChecks) {
      return Copies.plusAll(DirectoryNotes.without(warnings), ofChecks).stream()
          .distinct()
          .toList();
    }
  }

  /**
   * What a run has queued. A job that is in neither of the two is not queued.
   *
   * @param inDoubt the names of the jobs of which that is not known
   * @param inPart the names of the arrays whose ids lack their later parts
   * @param isHeld whether its first jobs were queued on hold, and never released
   */
  public record Summary(
      Map<String, JobId> ids, Set<String> inDoubt, Set<String> inPart, boolean isHeld) {}

  private final RunFolders folders;
  private final RunIndex index;

  public Runs(Transport host, QueueCommands commands) {
    this.folders = new RunFolders(host, commands);
    this.index = new RunIndex(host, commands.scheduler());
  }

  public RunIndex index() {
    return index;
  }

  /**
   * Records a run and queues it, or throws {@link SubmissionException}.
   *
   * @param status asks the scheduler about jobs
   */
  public Receipt submit(
      RunRequest request, Function<Collection<JobId>, Map<JobId, JobStatus>> status) {
    Recovery recovery = new Recovery(folders);
    try {
      OpenRun run = open(request, recovery);
      Submission submission = new Submission(folders, recovery, request, run);
      try {
        List<Diagnostic> warnings = submission.queueAll(status).diagnostics();
        return new Receipt(submission.queued().ids(), warnings);
      } finally {
        remember(submission.queued(), run.origin());
      }
    } finally {
      recovery.restoreInterrupt();
    }
  }

  /**
   * The records of all schedulers, the oldest first.
   *
   * @param unreadable gets the reason for each one that is left out
   */
  public List<RunRecord> list(Consumer<String> unreadable) {
    List<RunRecord> records = new ArrayList<>();
    for (String text : folders.all().toList()) {
      try {
        records.add(new RunRecord(text));
      } catch (SchedulerException e) {
        unreadable.accept(String.valueOf(e.getMessage()));
      }
    }
    records.sort(RunRecord.OLDEST_FIRST);
    return records;
  }

  /** The record in this folder, as it is now. */
  public RunRecord read(String folder) {
    return folders.read(folder, OptionalInt.empty());
  }

  /** One of the {@linkplain RunPlan#notes() notes} in a run's folder, if it has that one. */
  public Optional<String> note(String folder, String name) {
    return folders.note(folder, name);
  }

  /**
   * The latest run in the host's directory that has this handle. Unlike the {@link #index()}, this
   * reads the directory each time.
   */
  public Optional<RunRecord> withHandle(String handle) {
    return folders.mentioning(handle).stream()
        .map(this::read)
        .filter(record -> record.scheduler().equals(folders.commands().scheduler()))
        .filter(record -> record.handles().containsValue(handle))
        .max(RunRecord.OLDEST_FIRST);
  }

  /** The run that has this key, on any scheduler. */
  public Optional<RunRecord> withKey(String key) {
    return folders.folderOf(key).map(origin -> read(origin.folder()));
  }

  /** Whether a handle that this run got still means its job, as far as the scheduler can tell. */
  public boolean stillKnows(RunRecord record, String handle) {
    return folders.commands().stillKnows(record.folder(), handle);
  }

  /** The same for all its handles. */
  public boolean stillKnows(RunRecord record) {
    return record.handles().values().stream().allMatch(handle -> stillKnows(record, handle));
  }

  /** Keeps the key of a run that broke off from queueing the rest, since another run does that. */
  public void close(RunRecord record) {
    folders.add(record.folder(), "closed");
  }

  /**
   * Removes runs that have ended. One that a submitter has taken up since it was read stays.
   *
   * @return the folders that are gone
   */
  public List<String> remove(List<RunRecord> records) {
    List<RunRecord> removed = records.isEmpty() ? records : folders.remove(records);
    Map<String, String> byHandle = new HashMap<>();
    removed.forEach(run -> run.handles().values().forEach(one -> byHandle.put(one, run.folder())));
    if (!byHandle.isEmpty()) {
      folders.commands().forget(byHandle);
    }
    return removed.stream().map(RunRecord::folder).toList();
  }

  /** Removes half-written folders, and the staged jars that no run names. */
  public void removeLeftovers() {
    folders.removeLeftovers();
  }

  /** The rows of one of the run's jobs, by index. */
  public Map<Integer, Map<String, String>> rows(RunRecord record, String job) {
    return RowNotes.parse(folders.readFile(record.folder(), RowNotes.fileName(job)));
  }

  /**
   * Asks the scheduler only if the run's submitter broke off in the middle of a job. An interrupted
   * thread does not ask, so that job stays in doubt.
   */
  public Summary summarize(RunRecord record) {
    Map<Integer, String> handles = new HashMap<>(record.handles());
    Optional<Integer> doubtful = record.doubt().map(RunRecord.Doubt::step);
    if (record.doubt().isPresent() && !record.isBusy() && !Thread.currentThread().isInterrupted()) {
      RunRecord.Doubt doubt = record.doubt().get();
      Recovery recovery = new Recovery(folders);
      try {
        recovery.find(record, doubt, 2).ifPresent(found -> handles.put(doubt.step(), found));
        doubtful = Optional.empty();
      } catch (SchedulerException ignored) {
        // It stays in doubt.
      } finally {
        recovery.restoreInterrupt();
      }
    }
    int step = doubtful.orElse(-1);
    Set<String> inDoubt =
        record.jobs().stream()
            .filter(job -> !handles.containsKey(job.lastStep()))
            .filter(job -> record.isBusy() || (job.step() <= step && step <= job.lastStep()))
            .map(RunPlan.Job::name)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Set<String> inPart =
        record.jobs().stream()
            .filter(job -> handles.containsKey(job.step()) && !handles.containsKey(job.lastStep()))
            .map(RunPlan.Job::name)
            .collect(Collectors.toSet());
    boolean held =
        !record.isReleased()
            && handles.keySet().stream().anyMatch(one -> record.marks().get(one).held());
    return new Summary(
        RunRecord.ids(record.scheduler(), record.jobs(), handles), inDoubt, inPart, held);
  }

  private OpenRun open(RunRequest request, Recovery recovery) {
    try {
      return OpenRun.of(request, folders, recovery);
    } catch (SchedulerException e) {
      // Under a key, an earlier call may have queued the run.
      boolean uncertain = request.key().isPresent() && e.isRetryable();
      throw new SubmissionException(
          String.valueOf(e.getMessage()), Map.of(), uncertain, e.isRetryable());
    }
  }

  private void remember(QueuedSteps queued, RunIndex.Origin origin) {
    for (int step = 0; step < queued.next(); step++) {
      boolean isFirstPart = queued.array(step).map(RunPlan.Job::step).equals(Optional.of(step));
      index.remember(
          queued.handle(step).orElseThrow(),
          origin,
          isFirstPart ? queued.id(step) : Optional.empty());
    }
  }
}
