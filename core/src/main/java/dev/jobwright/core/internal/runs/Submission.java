package dev.jobwright.core.internal.runs;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/**
 * Queues the steps of one run that its record lacks. A step is tried again only when it is known
 * not to be queued. Jobs that others wait for are held until the end, since a scheduler may forget
 * a job that has ended before its children are queued.
 */
final class Submission {

  /** How many attempts in a row may break off without queueing anything. */
  private static final int MOST_FRUITLESS = 3;

  /**
   * How many answers must agree that a job is not queued, if its submit program has not said so.
   */
  private static final int LOOKS = 3;

  /** Exit statuses from here on are those of timeout(1), the shell or a signal. */
  private static final int FIRST_FOREIGN_STATUS = 124;

  /** Why the submission ends early. */
  private static final class Stop extends Exception {
    private static final long serialVersionUID = 1L;

    final boolean uncertain;
    final boolean mayPass;

    Stop(String message, boolean uncertain, boolean mayPass) {
      super(message);
      this.uncertain = uncertain;
      this.mayPass = mayPass;
    }
  }

  private final RunFolders folders;
  private final Recovery recovery;
  private final RunRequest request;
  private final OpenRun run;
  private final QueuedSteps queued;
  private final PendingSteps pending;
  private final Report report = new Report();
  private final Set<String> notices = new HashSet<>();

  private int attempts;
  private boolean released;

  Submission(RunFolders folders, Recovery recovery, RunRequest request, OpenRun run) {
    this.folders = folders;
    this.recovery = recovery;
    this.request = request;
    this.run = run;
    this.queued = new QueuedSteps(folders.commands().scheduler(), run.plan(), request.listener());
    this.pending = new PendingSteps(request.name(), run.plan(), queued);
  }

  QueuedSteps queued() {
    return queued;
  }

  /**
   * Queues all, and returns the warnings; or throws {@link SubmissionException}.
   *
   * @param status asks the scheduler about jobs
   */
  Report queueAll(Function<Collection<JobId>, Map<JobId, JobStatus>> status) {
    report.addAll(run.plan().warnings());
    try {
      if (!run.isNew()) {
        queued.setAdopting(true);
        resume(status);
        queued.setAdopting(false);
      }
      for (int fruitless = 0; !queued.isComplete(); ) {
        int before = queued.next();
        if (recovery.noteInterrupt()) {
          throw notQueued("the submission was interrupted", /* mayPass= */ true);
        }
        Reply reply = attempt();
        fruitless = queued.next() > before ? 0 : fruitless + 1;
        if (fruitless == MOST_FRUITLESS || (fruitless > 0 && reply.isPermanentFailure())) {
          throw notQueued(reply.complaint(), !reply.isPermanentFailure());
        }
      }
    } catch (Stop stop) {
      throw failure(stop);
    }
    Optional<String> stillHeld = release();
    if (stillHeld.isPresent()) {
      throw new SubmissionException(
          "all jobs are queued, but " + stillHeld.get(), queued.ids(), false, hasKey());
    }
    return report;
  }

  /** Takes over from an earlier call with the same key, which may have been killed at any point. */
  private void resume(Function<Collection<JobId>, Map<JobId, JobStatus>> status) throws Stop {
    Optional<JobStatus> failedParent;
    try {
      RunRecord record = recovery.settledRecord(run.folder(), OptionalInt.empty());
      run.checkSameAs(record, folders.commands().scheduler());
      recovery.runPatiently(() -> requireStillKnown(record));
      adopt(record);
      if (record.doubt().isPresent() && !isFound(record, LOOKS)) {
        markAbsent(record);
      }
      failedParent =
          queued.isComplete()
              ? Optional.empty()
              : pending.reviewParents(ids -> recovery.patiently(() -> status.apply(ids)));
    } catch (SchedulerException e) {
      throw uncertain(String.valueOf(e.getMessage()));
    }
    if (failedParent.isPresent()) {
      throw new SubmissionException(
          pending.nextName()
              + " was not queued: a job that the rest waits for has ended: "
              + failedParent.get()
              + "\nso this run cannot be completed. Cancel what is left of it, and use a new key",
          queued.ids(),
          /* uncertain= */ false);
    }
  }

  /** Refuses a run whose job the scheduler has forgotten, since another job may have its id now. */
  private void requireStillKnown(RunRecord record) {
    for (String handle : record.handles().values()) {
      if (!folders.commands().stillKnows(run.folder(), handle)) {
        throw Require.refusal(
            CoreCode.CONFLICT,
            "key",
            "the key's run was "
                + JobId.of(record.scheduler(), handle)
                + ", whose state has been removed or is kept elsewhere, so its end is not known",
            "use a new key to run the jobs again");
      }
    }
  }

  /** Queues some steps. If it returns, all later steps are known not to be queued. */
  private Reply attempt() throws Stop {
    Map<Integer, String> commands = pending.nextCommands();
    int end = queued.next() + commands.size();
    Attempt attempt = new Attempt(folders, run.folder(), commands, queued::add);
    released = false;
    Reply reply = attempt.run(++attempts, request.jobs());
    if (queued.next() < end) {
      settle(reply, attempt.hasFailedStep());
    } else if (reply.succeeded()) {
      reply.err().lines().filter(line -> !line.isBlank()).forEach(this::addNotice);
    }
    return reply;
  }

  /** After an attempt that broke off, learns from the record and the scheduler what it queued. */
  private void settle(Reply reply, boolean stepFailed) throws Stop {
    Failure failure = stepFailed ? failureOf(reply) : Failure.NO_ANSWER;
    RunRecord record = null;
    try {
      record = recovery.settledRecord(run.folder(), OptionalInt.of(attempts));
      adopt(record);
      if (record.doubt().isEmpty() || isFound(record, failure == Failure.NO_ANSWER ? LOOKS : 1)) {
        return;
      }
    } catch (SchedulerException e) {
      // The queue could not be read, so only the submit program's message tells what happened.
      if (failure != Failure.REFUSED && failure != Failure.UNREACHABLE) {
        throw uncertain(reply.complaint() + "\n" + e.getMessage());
      }
    }
    if (failure == Failure.NO_ANSWER) {
      throw uncertain(reply.complaint() + "\nit has not turned up in the queue, but still may");
    }
    Optional.ofNullable(record).ifPresent(this::markAbsent);
    throw notQueued(reply.complaint(), failure != Failure.REFUSED);
  }

  private Failure failureOf(Reply reply) {
    if (reply.isPermanentFailure()) {
      return Failure.REFUSED;
    }
    return reply.isLost()
            || reply.status() == RunPlan.Step.IN_DOUBT
            || reply.status() >= FIRST_FOREIGN_STATUS
        ? Failure.NO_ANSWER
        : folders.commands().classify(reply.err());
  }

  private void adopt(RunRecord record) throws Stop {
    attempts = record.attempts();
    released = record.isReleased();
    for (int step = 0; record.handles().containsKey(step); step++) {
      queued.add(step, record.handles().get(step));
    }
    if (record.isBusy() && !queued.isComplete()) {
      throw uncertain(folders.commands().program() + " is still running on the host");
    }
  }

  private boolean isFound(RunRecord record, int looks) {
    RunRecord.Doubt doubt = record.doubt().orElseThrow();
    Optional<String> handle =
        queued.handle(doubt.step()).or(() -> recovery.find(record, doubt, looks));
    handle.ifPresent(
        found -> {
          queued.add(doubt.step(), found);
          // The next "trying" would leave this step neither queued nor in doubt.
          addToRecord(RecordLines.queued(doubt.step(), found));
        });
    return handle.isPresent();
  }

  private void markAbsent(RunRecord record) {
    record.doubt().ifPresent(doubt -> tryToAdd(RecordLines.absent(doubt.step(), doubt.attempt())));
  }

  /** Releases the held jobs. If that fails, says what the user has to know. */
  private Optional<String> release() {
    List<String> held = queued.held();
    if (released || held.isEmpty()) {
      return Optional.empty();
    }
    try {
      recovery.runPatiently(() -> folders.commands().release(held));
    } catch (SchedulerException e) {
      return Optional.of(
          "the first jobs are still held, and you have to release them: " + e.getMessage());
    }
    tryToAdd("released");
    return Optional.empty();
  }

  /**
   * Builds the exception. It releases the queued jobs first, unless the caller was interrupted or
   * has a key with which to queue the rest.
   */
  private SubmissionException failure(Stop stop) {
    boolean retryable = stop.mayPass && (hasKey() || (!stop.uncertain && queued.next() == 0));
    Optional<String> held;
    if (hasKey() || recovery.noteInterrupt()) {
      held =
          Optional.of(
                  "the first jobs are held, so nothing of this run starts until it is wholly queued"
                      + " or you release them")
              .filter(note -> !released && !queued.held().isEmpty());
    } else {
      held = release();
    }
    return new SubmissionException(
        stop.getMessage() + held.map(note -> "\n" + note).orElse(""),
        queued.ids(),
        stop.uncertain,
        retryable);
  }

  private Stop notQueued(String cause, boolean mayPass) {
    return new Stop(pending.nextName() + " was not queued: " + cause, false, mayPass);
  }

  private Stop uncertain(String cause) {
    String remedy =
        hasKey()
            ? "submit it again with the same key, which queues nothing twice"
            : "before you submit it again, look for " + run.folder() + " in: jobwright list --runs";
    return new Stop(
        "it is not known whether " + pending.nextName() + " was queued: " + cause + "\n" + remedy,
        true,
        true);
  }

  private void addNotice(String line) {
    if (notices.add(line)) {
      folders.commands().reportNotice(line, report);
    }
  }

  private void addToRecord(String line) {
    recovery.runPatiently(() -> folders.add(run.folder(), line));
  }

  /** Adds a line if it can. Without the line, a later call only has to ask the scheduler again. */
  private void tryToAdd(String line) {
    try {
      addToRecord(line);
    } catch (SchedulerException ignored) {
      // See above.
    }
  }

  private boolean hasKey() {
    return request.key().isPresent();
  }
}
