package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.recorded.RecordedControl;
import dev.jobwright.core.internal.recorded.RecordedTask;
import dev.jobwright.core.internal.usage.DetachedContainers;
import dev.jobwright.core.internal.usage.JavaHeap;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.internal.usage.Usages;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Asks Grid Engine what a job has used: accounting once it has ended, and qstat until then. */
public record GridEngineUsage(Transport host, RecordedControl control) implements UsageQuery {
  /** Accounting is written every 15 s, unless the site has changed its flush_time. */
  private static final int RETRIES = 10;

  private static final Duration PAUSE = Duration.ofSeconds(2);

  /** No record is to come for a job that has ended so long ago, even if the clocks differ. */
  private static final Duration SETTLED = Duration.ofMinutes(5);

  private static final List<Engine> UNSEEN =
      List.of(Engine.DOCKER, Engine.PODMAN, Engine.PODMAN_HPC);

  @Override
  public UsageReport report(JobId id, Client client) {
    JobStatus status = Objects.requireNonNull(client.status(List.of(id)).get(id));
    List<RecordedTask> tasks = control.tasks(id);
    Commands commands = new Commands(host);
    Map<NativeId, LastRun> runs = accounted(commands, tasks);
    Map<String, JobDetails> queued =
        commands.details(numbers(tasks.stream().filter(task -> !task.status().isFinal()).toList()));
    Map<String, Map<Integer, Xml>> started = new HashMap<>();
    queued.forEach((number, job) -> started.put(number, job.tasks()));
    Optional<String> script = tasks.stream().flatMap(task -> task.script().stream()).findFirst();
    JavaHeap heap = script.map(path -> JavaHeap.in(host, path)).orElse(JavaHeap.UNKNOWN);
    boolean isDetached =
        script.filter(path -> DetachedContainers.areStartedBy(host, path, UNSEEN)).isPresent();
    Map<JobId, Measurement> measured = new HashMap<>();
    for (RecordedTask task : tasks) {
      NativeId own = task.nativeId();
      TaskUsage usage = new TaskUsage(task);
      LastRun run = runs.get(own);
      JobDetails job = queued.get(own.number());
      Measurement all;
      if (task.status().isFinal()) {
        all = run == null ? usage.recorded() : usage.ended(run);
      } else {
        Xml running = started.getOrDefault(own.number(), Map.of()).get(own.task().orElse(1));
        all = job == null ? usage.recorded() : usage.unfinished(job, Optional.ofNullable(running));
      }
      measured.put(task.status().id(), isDetached ? all.withoutSamples() : all.with(heap));
    }
    return Usages.of(
        status, client, task -> measured.getOrDefault(task.id(), Measurement.none(task.id())));
  }

  /** Waits a little for the records of tasks that have just ended. */
  private static Map<NativeId, LastRun> accounted(Commands commands, List<RecordedTask> tasks) {
    List<RecordedTask> ended = tasks.stream().filter(task -> task.status().isFinal()).toList();
    Map<String, Instant> queued = new HashMap<>();
    ended.forEach(
        task -> queued.put(task.nativeId().number(), task.queued().orElse(Instant.EPOCH)));
    for (int retry = 0; !ended.isEmpty(); retry++) {
      Optional<Map<NativeId, LastRun>> runs = LastRun.of(commands, queued);
      if (runs.isEmpty()
          || retry == RETRIES
          || ended.stream()
              .allMatch(task -> runs.get().containsKey(task.nativeId()) || !isDue(task))) {
        return runs.orElse(Map.of());
      }
      try {
        Thread.sleep(PAUSE.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SchedulerException("interrupted while waiting for Grid Engine's accounting");
      }
    }
    return Map.of();
  }

  private static boolean isDue(RecordedTask task) {
    return task.record().started().isPresent()
        && task.record().ended().filter(end -> end.plus(SETTLED).isBefore(Instant.now())).isEmpty();
  }

  private static List<String> numbers(List<RecordedTask> tasks) {
    return tasks.stream().map(task -> task.nativeId().number()).distinct().toList();
  }
}
