package dev.jobwright.pbs.internal.client;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What jobs have used: from the server while it knows them, and from their own records. */
public record PbsUsage(Transport host, RecordedControl control) implements UsageQuery {
  /** Without its cgroups hook, PBS measures a job's session, which these containers leave. */
  private static final List<Engine> UNSEEN = List.of(Engine.DOCKER, Engine.PODMAN);

  @Override
  public UsageReport report(JobId id, Client client) {
    JobStatus status = client.status(List.of(id)).get(id);
    List<RecordedTask> tasks = control.tasks(id);
    List<String> numbers = tasks.stream().map(task -> task.nativeId().number()).distinct().toList();
    PbsCommands commands = new PbsCommands(host);
    Map<NativeId, PbsJob> known = new HashMap<>();
    commands.queued(numbers, Figures.NEEDED).forEach(job -> known.put(job.id(), job));
    commands.remembered(numbers, Figures.NEEDED).forEach(job -> known.put(job.id(), job));

    Optional<String> script = tasks.stream().flatMap(task -> task.script().stream()).findFirst();
    boolean isUnseen =
        script.filter(path -> DetachedContainers.areStartedBy(host, path, UNSEEN)).isPresent();
    JavaHeap heap = script.map(path -> JavaHeap.in(host, path)).orElse(JavaHeap.UNKNOWN);
    Map<JobId, Measurement> measured = new HashMap<>();
    for (RecordedTask task : tasks) {
      Measurement all =
          new Figures(task, Optional.ofNullable(known.get(task.nativeId()))).measure();
      measured.put(task.status().id(), isUnseen ? all.withoutSamples() : all.with(heap));
    }
    return Usages.of(
        Objects.requireNonNull(status),
        client,
        task -> measured.getOrDefault(task.id(), Measurement.none(task.id())));
  }
}
