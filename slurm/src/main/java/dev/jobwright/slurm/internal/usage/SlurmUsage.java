package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.usage.DetachedContainers;
import dev.jobwright.core.internal.usage.JavaHeap;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.internal.usage.Usages;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.client.LogQuery;
import dev.jobwright.slurm.internal.client.RecordedSplits;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.query.SplitId;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks Slurm what a job has used. */
public final class SlurmUsage implements UsageQuery {
  /** Accounting learns of an end a moment after the controller, and is asked again so often. */
  private static final int RETRIES = 8;

  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final SlurmCommands commands;

  public SlurmUsage(Transport host) {
    this.commands = new SlurmCommands(host);
  }

  @Override
  public UsageReport report(JobId id, Client client) {
    // The status knows which tasks there are, and what they are called in an array of parts.
    JobStatus status = Objects.requireNonNull(client.status(List.of(id)).get(id));
    RunIndex index = client.runs().index();
    if (!status.tasks().isEmpty()) {
      return ofArray(status, client, new Round(client.runs(), false));
    }
    Optional<SlurmId> own =
        SplitId.of(id)
            .or(() -> new RecordedSplits(commands, index).find(id))
            .map(SplitId::slurmIds)
            .orElse(List.of(id))
            .stream()
            .map(SlurmId::of)
            .findFirst();
    return own.map(job -> ofJob(status, client, job, new Round(client.runs(), true)))
        .orElseGet(() -> Usages.ofOne(Measurement.none(id)));
  }

  private static UsageReport ofJob(JobStatus status, Client client, SlurmId job, Round round) {
    JobId id = status.id();
    List<SlurmId> components =
        job.part().isEmpty()
            ? round.rows(job).components().stream().map(job::with).toList()
            : List.of();
    if (components.isEmpty()) {
      return Usages.of(
          status,
          client,
          any -> round.measure(Map.of(id, job)).getOrDefault(id, Measurement.none(id)));
    }
    Map<JobId, Measurement> found =
        round.measure(components.stream().collect(Collectors.toMap(SlurmId::toJobId, one -> one)));
    return Usages.ofComponents(
        id, components.stream().map(one -> found.get(one.toJobId())).toList());
  }

  private static UsageReport ofArray(JobStatus array, Client client, Round round) {
    Map<JobId, SlurmId> tasks = new HashMap<>();
    for (JobStatus task : array.tasks().values()) {
      // A task of a part that was never queued has no id of its own.
      if (!task.id().equals(array.id())) {
        JobId own = SplitId.of(task.id()).map(split -> split.slurmIds().get(0)).orElse(task.id());
        tasks.put(task.id(), SlurmId.of(own));
      }
    }
    Map<JobId, Measurement> found = round.measure(tasks);
    return Usages.of(
        array, client, task -> found.getOrDefault(task.id(), Measurement.none(task.id())));
  }

  /** One query. It asks about each job number once, unless accounting is behind. */
  private final class Round {
    private final Runs runs;
    private final Origins origins;
    private final Map<String, Optional<String>> scripts = new HashMap<>();
    private final Map<String, Boolean> detached = new HashMap<>();
    private final Map<String, JavaHeap> heaps = new HashMap<>();
    private final Map<String, UsageRows> byNumber = new HashMap<>();
    private int retriesLeft = RETRIES;

    /** Not for an array, where that would be a call to the nodes of every task. */
    private final boolean asksNodes;

    Round(Runs runs, boolean asksNodes) {
      this.runs = runs;
      this.origins = new Origins(runs.index());
      this.asksNodes = asksNodes;
    }

    UsageRows rows(SlurmId job) {
      return byNumber.computeIfAbsent(job.number(), any -> UsageRows.of(commands, origins, job));
    }

    /** The measurements of those of the jobs that Slurm knows. All are on one cluster. */
    Map<JobId, Measurement> measure(Map<JobId, SlurmId> jobs) {
      Map<SlurmId, LastAttempt> attempts = new HashMap<>();
      jobs.values().forEach(this::awaitAccounting);
      for (SlurmId job : jobs.values()) {
        rows(job)
            .attempt(job.part())
            .map(one -> asksNodes && job.cluster().isEmpty() ? LiveSteps.addTo(one, commands) : one)
            .ifPresent(attempt -> attempts.put(job, attempt));
      }
      if (attempts.isEmpty()) {
        return Map.of();
      }
      Sampling sampling = Sampling.of(commands, attempts.keySet().iterator().next().cluster());
      Set<SlurmId> suspects =
          attempts.entrySet().stream()
              .filter(job -> !job.getValue().job().row().isStep())
              .filter(job -> job.getValue().needsLog(sampling))
              .map(Map.Entry::getKey)
              .collect(Collectors.toSet());
      Set<String> killed = MemoryKills.in(logs(suspects), commands.host());
      Map<JobId, Measurement> found = new HashMap<>();
      jobs.forEach(
          (id, job) -> {
            LastAttempt attempt = attempts.get(job);
            if (attempt != null) {
              boolean isTold =
                  suspects.contains(job) && killed.contains(attempt.job().row().rawNumber());
              Measurement all = attempt.measure(id, sampling, isTold);
              Measurement seen =
                  isDetached(job, sampling) ? all.withoutSamples() : all.with(heap(job));
              // A request is for a whole job.
              found.put(id, attempt.job().row().isStep() ? Measurement.of(seen.usage()) : seen);
            }
          });
      return found;
    }

    private boolean isDetached(SlurmId job, Sampling sampling) {
      return detached.computeIfAbsent(
          job.handle(),
          handle ->
              script(handle)
                  .filter(
                      script ->
                          DetachedContainers.areStartedBy(
                              commands.host(), script, sampling.unseenEngines()))
                  .isPresent());
    }

    private JavaHeap heap(SlurmId job) {
      return heaps.computeIfAbsent(
          job.handle(),
          handle ->
              script(handle)
                  .map(path -> JavaHeap.in(commands.host(), path))
                  .orElse(JavaHeap.UNKNOWN));
    }

    private Optional<String> script(String handle) {
      return scripts.computeIfAbsent(
          handle, any -> runs.withHandle(handle).flatMap(record -> record.fileOf(handle)));
    }

    private void awaitAccounting(SlurmId job) {
      for (; retriesLeft > 0 && rows(job).isBehind(job.part()); retriesLeft--) {
        try {
          Thread.sleep(PAUSE.toMillis());
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new SchedulerException("interrupted while waiting for Slurm's accounting");
        }
        byNumber.remove(job.number());
      }
    }

    /** With one query for each number. Slurm may no longer know where the logs are. */
    private List<LogFile> logs(Collection<SlurmId> jobs) {
      LogQuery query = new LogQuery(commands, origins);
      Set<String> parts = jobs.stream().map(SlurmId::part).collect(Collectors.toSet());
      return jobs.stream()
          .map(job -> job.with(""))
          .distinct()
          .flatMap(whole -> query.find(whole).orElse(List.of()).stream())
          .filter(
              log ->
                  log.task().isEmpty()
                      || parts.contains("")
                      || parts.contains("_" + log.task().getAsInt()))
          .toList();
    }
  }
}
