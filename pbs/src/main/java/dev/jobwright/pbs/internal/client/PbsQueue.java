package dev.jobwright.pbs.internal.client;

import static java.util.stream.Collectors.joining;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.JobQueue;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Asks about, deletes and holds the jobs of one PBS server. */
public final class PbsQueue implements JobQueue {
  private final PbsCommands commands;

  public PbsQueue(Transport host) {
    this.commands = new PbsCommands(host);
  }

  @Override
  public String scheduler() {
    return "pbs";
  }

  @Override
  public Map<NativeId, JobStatus> listed(Collection<String> numbers) {
    return statuses(commands.queued(numbers, PbsJob.STATUS), /* hasHistory= */ false);
  }

  @Override
  public Map<NativeId, JobStatus> history(Map<String, Instant> queued) {
    return statuses(commands.remembered(queued.keySet(), PbsJob.STATUS), /* hasHistory= */ true);
  }

  /** An array's own state would stand in for subjobs that have ended, so it is left out. */
  private static Map<NativeId, JobStatus> statuses(List<PbsJob> jobs, boolean hasHistory) {
    Map<NativeId, JobStatus> statuses = new HashMap<>();
    for (PbsJob job : jobs) {
      job.status(hasHistory).ifPresent(status -> statuses.put(job.id(), status));
      if (job.id().task().isPresent()) {
        statuses.remove(NativeId.of(job.id().number()));
      }
    }
    return statuses;
  }

  @Override
  public void cancel(List<NativeId> ids) {
    change("qdel", "delete_job", ids, job -> !job.isOver());
  }

  @Override
  public void hold(List<NativeId> ids) {
    // A hold on a job that has just started would ask its node for a checkpoint.
    change(
        "qhold",
        "qhold",
        withoutSubjobs(ids, "hold"),
        job -> !job.hasUserHold() && job.own().text("job_state").matches("[QHWTB]"));
  }

  @Override
  public void release(List<NativeId> ids) {
    change("qrls", "qrls", withoutSubjobs(ids, "release"), PbsJob::hasUserHold);
    for (PbsJob job : find(ids)) {
      JobStatus status = job.status(/* hasHistory= */ false).orElse(null);
      if (status != null && status.state() == JobState.HELD && !job.hasUserHold()) {
        throw SchedulerException.permanent(
            "job "
                + job.id().number()
                + " has a hold that only an operator of PBS can release: "
                + status.reason().orElse(""));
      }
    }
  }

  @Override
  public Map<String, String> own() {
    Map<String, String> names = new LinkedHashMap<>();
    commands.own("Job_Name|ctime").stream()
        .sorted(
            Comparator.comparing((PbsJob job) -> job.own().time("ctime").orElse(Instant.MAX))
                .thenComparingLong(job -> Long.parseLong(job.id().number())))
        .forEach(job -> names.put(job.id().number(), job.own().text("Job_Name")));
    return names;
  }

  @Override
  public String stateFunction(List<String> numbers) {
    return PbsCommands.FUNCTIONS
        + PbsCommands.bothForms(numbers).stream()
            .map(Shell.BASH::quote)
            .collect(joining(" ", "\nqueue_ids=(", ")"));
  }

  /** Unless the job asked otherwise, PBS brings the files there only at its end. */
  @Override
  public List<LogFile> logs(NativeId id) {
    String attributes = "Output_Path|Error_Path|Join_Path";
    List<PbsJob> jobs = new ArrayList<>(commands.queued(List.of(id.number()), attributes));
    if (jobs.isEmpty()) {
      jobs.addAll(commands.remembered(List.of(id.number()), attributes));
    }
    for (PbsJob job : jobs) {
      if (job.id().equals(id)) {
        String join = job.own().text("Join_Path");
        LogFile out = log(job, join.equals("eo") ? "Error_Path" : "Output_Path", false);
        return join.matches("oe|eo") ? List.of(out) : List.of(out, log(job, "Error_Path", true));
      }
    }
    return JobQueue.super.logs(id);
  }

  private static LogFile log(PbsJob job, String attribute, boolean holdsErrors) {
    String path =
        job.own()
            .text(attribute)
            .replaceFirst("^[^/]*:", "")
            .replace("^array_index^", Integer.toString(job.id().task().orElse(0)));
    return new LogFile(job.id().task(), path, holdsErrors, /* mustExist= */ false);
  }

  /**
   * Runs a command for those that need it. PBS has many words for a job that has moved on, so a
   * failure counts only if a job still needs the command afterwards.
   */
  private void change(String name, String command, List<NativeId> ids, Predicate<PbsJob> needsIt) {
    List<String> wanted = find(ids).stream().filter(needsIt).map(PbsJob::bareId).toList();
    Map<String, Reply> failed = commands.change(name, command, wanted);
    if (failed.isEmpty()) {
      return;
    }
    for (PbsJob job : find(ids)) {
      Reply reply = failed.get(job.bareId());
      if (reply != null && needsIt.test(job)) {
        throw PbsCommands.failure(reply);
      }
    }
  }

  /** Those that are in the queue, in the same order. */
  private List<PbsJob> find(List<NativeId> ids) {
    List<String> numbers = ids.stream().map(NativeId::number).distinct().toList();
    Map<NativeId, PbsJob> jobs = new HashMap<>();
    commands.queued(numbers, PbsJob.STATUS).forEach(job -> jobs.put(job.id(), job));
    return ids.stream().map(jobs::get).filter(Objects::nonNull).toList();
  }

  private static List<NativeId> withoutSubjobs(List<NativeId> ids, String verb) {
    Set<NativeId> all = new HashSet<>(ids);
    for (NativeId id : ids) {
      if (id.task().isPresent() && !all.contains(NativeId.of(id.number()))) {
        throw Require.invalid(
            "id",
            "PBS cannot " + verb + " a single task of an array",
            verb + " the whole array, pbs:" + id.number());
      }
    }
    return ids.stream().filter(id -> id.task().isEmpty()).toList();
  }
}
