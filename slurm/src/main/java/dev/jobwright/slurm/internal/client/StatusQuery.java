package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.slurm.internal.query.JobRows;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.RowMemory;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SlurmStates;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the status of jobs, as a rule with one {@code squeue} and at most one {@code sacct}. */
final class StatusQuery {
  private static final Listing.Columns COLUMNS = new Listing.Columns("|", List.of("Reason"));

  /** So many requests for one job each cost the controller less than one for its whole queue. */
  private static final int MOST_ASKED_SINGLY = 10;

  /**
   * What was seen before.
   *
   * @param listed the controller's rows, which stand in if it forgets a job that accounting lacks
   * @param recorded accounting's rows of arrays under way, which spare asking it at every poll
   */
  private record Seen(RowMemory listed, RowMemory recorded) {}

  /** All clients of one host share a poll, and any one of them may make it. */
  private static final Map<List<String>, Seen> SEEN = new ConcurrentHashMap<>();

  private final SlurmCommands commands;
  private final Origins origins;
  private final Seen seen;

  StatusQuery(SlurmCommands commands, Origins origins) {
    this.commands = commands;
    this.origins = origins;
    this.seen =
        SEEN.computeIfAbsent(
            commands.host().address(), address -> new Seen(new RowMemory(), new RowMemory()));
  }

  Map<JobId, JobStatus> of(Collection<JobId> ids) {
    Map<JobId, SlurmId> parsed = new LinkedHashMap<>();
    ids.forEach(id -> parsed.put(id, SlurmId.of(id)));
    Map<SlurmId, JobStatus> found = new HashMap<>();
    SlurmId.byCluster(parsed.values())
        .forEach((cluster, some) -> new Round(cluster, some).answer(found));
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    parsed.forEach(
        (id, parts) ->
            statuses.put(id, Objects.requireNonNull(found.get(parts)).toBuilder().id(id).build()));
    return Collections.unmodifiableMap(statuses);
  }

  /** One query of one cluster. */
  private final class Round {
    private final String cluster;
    private final Map<String, List<SlurmId>> byNumber;
    private final Set<String> unsettled = new LinkedHashSet<>();
    private @Nullable Boolean accountingIsBehind;

    Round(String cluster, List<SlurmId> ids) {
      this.cluster = cluster;
      this.byNumber =
          ids.stream()
              .collect(
                  Collectors.groupingBy(SlurmId::number, LinkedHashMap::new, Collectors.toList()));
    }

    void answer(Map<SlurmId, JobStatus> found) {
      Listing first =
          byNumber.size() == 1
              ? commands.queued(cluster, byNumber.keySet(), COLUMNS)
              : commands.ownQueued(cluster, byNumber.keySet(), COLUMNS);
      byNumber.forEach(
          (number, ids) -> {
            JobRows rows = rows(number, first, seen.recorded().of(job(number)));
            if (!ids.stream().allMatch(id -> isUnderWay(id, rows))) {
              unsettled.add(number);
            }
          });
      Accounting accounting = Accounting.of(commands, cluster, List.copyOf(unsettled));
      Listing queue =
          byNumber.size() == 1 || first.doubt().isPresent()
              ? first
              : first.plus(othersJobs(first, accounting));
      byNumber.forEach(
          (number, ids) -> {
            Evidence evidence = weigh(job(number), queue, accounting);
            ids.forEach(id -> found.put(id, evidence.of(id)));
          });
    }

    private Evidence weigh(SlurmId job, Listing queue, Accounting accounting) {
      String number = job.number();
      JobRows rows =
          rows(
              number,
              queue,
              unsettled.contains(number)
                  ? accounting.listing().of(number)
                  : seen.recorded().of(job));
      seen.listed().put(job, rows.everListed());
      boolean goesOn = rows.queued().keySet().stream().anyMatch(rows::isUnderWay);
      seen.recorded().put(job, goesOn ? rows.recorded().values() : List.of());
      return new Evidence(
          rows,
          queue.doubt(),
          accounting,
          () -> (!rows.earlier().isEmpty() || origins.has(job)) && accountingIsBehind());
    }

    /** Looks for the jobs that are not among the user's own, and are not known to have ended. */
    private Listing othersJobs(Listing own, Accounting accounting) {
      Listing accounts = accounting.listing();
      List<String> numbers =
          unsettled.stream()
              .filter(number -> own.of(number).isEmpty())
              .filter(number -> !isOver(rows(number, own, accounts.of(number))))
              // While accounting is down, each of the user's own past jobs would be looked for.
              .filter(number -> accounts.doubt().isEmpty() || !origins.has(job(number)))
              .toList();
      int size = numbers.size() > MOST_ASKED_SINGLY ? SlurmCommands.MOST_IDS : 1;
      Listing all = Listing.NO_JOBS;
      for (List<String> batch : Copies.inBatches(numbers, size)) {
        all = all.plus(commands.queued(cluster, batch, COLUMNS));
      }
      return all;
    }

    private JobRows rows(String number, Listing queue, List<Row> recorded) {
      SlurmId job = job(number);
      return JobRows.of(
          queue.of(number), recorded, seen.listed().of(job), () -> origins.notBefore(job));
    }

    private SlurmId job(String number) {
      return new SlurmId(number, "", cluster);
    }

    private boolean accountingIsBehind() {
      if (accountingIsBehind == null) {
        accountingIsBehind = commands.accountingIsBehind(cluster);
      }
      return accountingIsBehind;
    }
  }

  /** Whether the job goes on, and accounting has already told of each part that has ended. */
  private static boolean isUnderWay(SlurmId id, JobRows rows) {
    List<String> parts = id.part().isEmpty() ? rows.parts() : id.parts();
    // Only accounting knows the tasks of a bare number that were gone before the first look.
    boolean known =
        !id.part().isEmpty()
            || !rows.recorded().isEmpty()
            || parts.stream().noneMatch(part -> part.startsWith("_"));
    return known
        && parts.stream().anyMatch(rows::isUnderWay)
        && parts.stream().allMatch(part -> rows.isUnderWay(part) || rows.hasRecordedEnd(part));
  }

  private static boolean isOver(JobRows rows) {
    List<String> parts = rows.parts();
    return !parts.isEmpty()
        && parts.stream()
            .allMatch(
                part ->
                    rows.find(part)
                        .filter(row -> row.hasEnded() && !SlurmStates.mayBeRequeued(row.state()))
                        .isPresent());
  }
}
