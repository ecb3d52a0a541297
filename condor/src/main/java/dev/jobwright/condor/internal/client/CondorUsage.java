package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.client.ClusterClient;
import dev.jobwright.core.internal.client.Measurement;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.client.Usages;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a job's usage from its ads, in the queue or in the history. */
public record CondorUsage(CondorControl control) implements UsageQuery {
  @Override
  public UsageReport report(JobId id, ClusterClient client) {
    // The status knows which tasks there are, also those of a DAG that have no ad.
    JobStatus status = Objects.requireNonNull(client.status(List.of(id)).get(id));
    JobAds ads = control.ads(id);
    if (CondorId.parse(id).size() == 1) {
      return Usages.of(status, job -> measure(job.id(), ads));
    }
    List<Measurement> jobs =
        status.steps().stream()
            .flatMap(one -> one.tasks().isEmpty() ? Stream.of(one) : one.tasks().values().stream())
            .map(job -> measure(job.id(), ads))
            .toList();
    return Usages.ofComponents(id, jobs);
  }

  private static Measurement measure(JobId id, JobAds ads) {
    List<JobAd> found = ads.of(CondorId.parse(id).get(0));
    // There are several for an array whose status could not be told, and so has no tasks.
    return found.size() == 1 ? new AdUsage(found.get(0)).measure(id) : Measurement.none(id);
  }
}
