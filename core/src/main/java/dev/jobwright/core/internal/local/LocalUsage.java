package dev.jobwright.core.internal.local;

import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.usage.DetachedContainers;
import dev.jobwright.core.internal.usage.JavaHeap;
import dev.jobwright.core.internal.usage.Usages;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.util.List;
import java.util.Objects;

/** Reads what the supervisor has measured of a local job. */
record LocalUsage(Transport host, LocalRecords records) implements UsageQuery {
  private static final String FUNCTION =
      ResourceFiles.of(file -> LocalUsage.class.getResourceAsStream(file)).shell("print_usage.sh");

  private static final String ENGINES =
      DetachedContainers.pattern(List.of(Engine.PODMAN, Engine.PODMAN_HPC, Engine.DOCKER));

  @Override
  public UsageReport report(JobId id, Client client) {
    LocalId job = LocalId.of(id);
    // An end is measured before it is recorded, so the figures are no older than this status.
    JobStatus status = Objects.requireNonNull(client.status(List.of(id)).get(id));
    List<String> call =
        List.of("print_usage", "" + job.submission(), "" + job.job(), ENGINES, JavaHeap.PATTERN);
    MeterReadings readings =
        new MeterReadings(host.run(records.call("reading the usage", FUNCTION, call)).orThrow());
    return Usages.of(status, client, readings::of);
  }
}
