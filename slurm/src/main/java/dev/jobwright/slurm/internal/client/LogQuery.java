package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.JobRows;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.RowMemory;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks Slurm where a job's logs are: the controller, and accounting for what that has dropped. */
public final class LogQuery {
  private static final String NO_SUCH_JOB =
      "Slurm does not know the job %s: neither the queue nor accounting has it; check the id and"
          + " the cluster";
  private static final String NO_ACCOUNTING =
      "Slurm does not know the job %s: it is not in the queue, and the cluster has no accounting;"
          + " check the id, or read the logs by their paths";
  private static final String NO_PATHS =
      "the job %s is not in Slurm's queue, and accounting has the paths of logs only from Slurm"
          + " 24.05 on; check the id, or read the logs by their paths";

  private final SlurmCommands commands;
  private final Origins origins;

  /** The jobs that were found before. Accounting has no paths before 24.05. */
  private final RowMemory seen = new RowMemory();

  public LogQuery(SlurmCommands commands, Origins origins) {
    this.commands = commands;
    this.origins = origins;
  }

  /** A step or a component writes to the logs of its job. */
  List<LogFile> of(SlurmId id) {
    return find(id).orElseThrow(() -> unknown(id.toJobId(), id));
  }

  /** The same; empty if Slurm no longer knows the job. */
  public Optional<List<LogFile>> find(SlurmId asked) {
    SlurmId id = asked.with(asked.part().replaceFirst("^\\+.*|\\..*", ""));
    Listing queue = commands.queued(id.cluster(), List.of(id.number()), LogPaths.QUEUE);
    Listing accounts =
        hasAll(id, rows(id, queue, Listing.NO_JOBS)) ? Listing.NO_JOBS : recorded(id).listing();
    JobRows rows = rows(id, queue, accounts);
    seen.put(id, rows.everListed().stream().filter(row -> !row.state().equals("PENDING")).toList());
    Optional<Row> component = rows.find("").filter(row -> row.part().startsWith("+"));
    if (component.isPresent()) {
      return find(new SlurmId(component.get().number(), "", id.cluster()));
    }
    List<String> known = rows.parts();
    List<String> wanted =
        id.part().isEmpty()
            ? known.stream().filter(part -> !part.matches("\\+[1-9]\\d*")).toList()
            : id.parts();
    boolean complete = !wanted.isEmpty() && wanted.stream().allMatch(part -> isCurrent(part, rows));
    Optional<String> doubt = accounts.doubt().or(() -> complete ? Optional.empty() : queue.doubt());
    if (doubt.isPresent()) {
      throw new SchedulerException(doubt.get());
    }
    if (known.isEmpty() || wanted.isEmpty()) {
      return Optional.empty();
    }
    Optional<LogPaths> sibling = rows.find(known.get(known.size() - 1)).map(LogPaths::new);
    List<LogFile> logs = new ArrayList<>();
    for (String part : wanted) {
      best(part, rows)
          .map(row -> new LogPaths(row).files())
          .or(() -> sibling.flatMap(task -> task.ofSibling(part)))
          .ifPresent(logs::addAll);
    }
    return Optional.of(logs);
  }

  /** The paths of one of the job's tasks that had left the waiting ones when it was looked for. */
  Optional<LogPaths> anyListed(SlurmId id) {
    return seen.of(id).stream().findFirst().map(LogPaths::new);
  }

  /** For a job, or its first part, that {@link #find} has missed. It may never have existed. */
  SchedulerException unknown(JobId id, SlurmId missed) {
    return new SchedulerException(recorded(missed).ifUnknown().formatted(id));
  }

  /** What accounting has, and the message for a job that is neither there nor in the queue. */
  private record Accounts(Listing listing, String ifUnknown) {}

  private JobRows rows(SlurmId id, Listing queue, Listing accounts) {
    return JobRows.of(
        queue.of(id.number()), accounts.of(id.number()), seen.of(id), () -> origins.notBefore(id));
  }

  private Accounts recorded(SlurmId id) {
    try {
      return commands
          .recorded(id.cluster(), List.of(id.number()), LogPaths.ACCOUNTING, "--allocations")
          .map(listing -> new Accounts(listing, NO_SUCH_JOB))
          .orElse(new Accounts(Listing.NO_JOBS, NO_ACCOUNTING));
    } catch (SchedulerException e) {
      if (String.valueOf(e.getMessage()).contains("Invalid field requested")) {
        return new Accounts(Listing.NO_JOBS, NO_PATHS);
      }
      throw e;
    }
  }

  /** A bare number does not say which tasks there are. */
  private static boolean hasAll(SlurmId id, JobRows rows) {
    return rows.queued().containsKey("+0")
        || (rows.queued().keySet().containsAll(id.parts())
            && !(id.part().isEmpty() && isEmptiedArray(rows)));
  }

  /** An array whose waiting tasks were all cancelled is listed like a plain job that was. */
  private static boolean isEmptiedArray(JobRows rows) {
    return rows.find("")
        .filter(row -> row.state().equals("CANCELLED") && new LogPaths(row).files().isEmpty())
        .isPresent();
  }

  private static boolean isCurrent(String part, JobRows rows) {
    return rows.queued().containsKey(part) || rows.hasRecordedEnd(part);
  }

  /** Accounting may be behind what the controller listed before. */
  private static Optional<Row> best(String part, JobRows rows) {
    return isCurrent(part, rows)
        ? rows.find(part)
        : Optional.ofNullable(rows.earlier().get(part)).or(() -> rows.find(part));
  }
}
