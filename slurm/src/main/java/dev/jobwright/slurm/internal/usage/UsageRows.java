package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.JobRows;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the controller and accounting know of the usage of all that has one job number. */
final class UsageRows {
  /** The states in which accounting leaves an attempt that another one follows. */
  private static final Set<String> CONTINUED =
      Set.of("REQUEUED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL", "RESIZING");

  private final JobRows rows;
  private final boolean hasAccounting;
  private final Map<String, List<UsageRow>> steps;
  private final Map<String, Long> firstSubmitted;

  private UsageRows(Listing queue, Optional<Listing> accounts, String number, long notBefore) {
    List<Row> recorded = accounts.map(listing -> listing.of(number)).orElse(List.of());
    this.rows = JobRows.of(queue.of(number), recorded, List.of(), () -> notBefore);
    this.hasAccounting = accounts.isPresent();
    this.steps =
        rows.recorded().values().stream()
            .filter(Row::isStep)
            .map(UsageRow::new)
            .collect(Collectors.groupingBy(step -> step.row().owner()));
    this.firstSubmitted =
        recorded.stream()
            .filter(row -> !row.isStep() && row.submitted() >= notBefore)
            .filter(row -> CONTINUED.contains(row.state()))
            .collect(Collectors.toMap(Row::key, Row::submitted, Math::min));
  }

  /** Throws {@link SchedulerException} unless both answers are whole. */
  static UsageRows of(SlurmCommands commands, Origins origins, SlurmId job) {
    List<String> number = List.of(job.number());
    Listing queue = commands.queued(job.cluster(), number, UsageRow.QUEUE);
    Optional<Listing> accounts =
        commands.recorded(
            job.cluster(), number, UsageRow.ACCOUNTING, "--noconvert", "--duplicates");
    Optional<String> doubt = queue.doubt().or(() -> accounts.flatMap(Listing::doubt));
    if (doubt.isPresent()) {
      throw new SchedulerException(doubt.get());
    }
    return new UsageRows(queue, accounts, job.number(), origins.notBefore(job));
  }

  /** The keys of the components; none unless it is a heterogeneous job. */
  List<String> components() {
    return rows.parts().stream().filter(part -> part.startsWith("+")).toList();
  }

  /** Whether the controller has seen an end whose figures have yet to reach accounting. */
  boolean isBehind(String key) {
    Row queued = rows.queued().get(key);
    return hasAccounting
        && queued != null
        && queued.hasEnded()
        && new UsageRow(queued).start().isPresent()
        && (!rows.hasRecordedEnd(key)
            || stepsOf(key).stream().anyMatch(step -> !step.row().hasEnded()));
  }

  /** A step counts as a job with that one step. */
  Optional<LastAttempt> attempt(String key) {
    Optional<Row> found = rows.find(key);
    if (found.isPresent() && found.get().isStep()) {
      UsageRow step = new UsageRow(found.get());
      return Optional.of(new LastAttempt(step, List.of(step), step.row().submitted()));
    }
    return found
        // The controller drops a job's nodes from its list as they are cleaned up.
        .map(row -> row.hasEnded() && rows.hasRecordedEnd(key) ? rows.recorded().get(key) : row)
        .map(UsageRow::new)
        .map(
            job ->
                new LastAttempt(
                    job,
                    job.start().isPresent() ? stepsOf(key) : List.of(),
                    Math.min(
                        job.row().submitted(), firstSubmitted.getOrDefault(key, Long.MAX_VALUE))));
  }

  private List<UsageRow> stepsOf(String key) {
    return steps.getOrDefault(key, List.of());
  }
}
