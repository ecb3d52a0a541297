package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.UsageQuery;
import dev.jobwright.core.internal.client.UsageReport;
import dev.jobwright.core.internal.host.Transport;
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
import java.util.stream.Stream;

/** Reads a job's usage from its ads, in the queue or in the history. */
public record CondorUsage(CondorControl control) implements UsageQuery {
  @Override
  public UsageReport report(JobId id, Client client) {
    // The status knows which tasks there are, also those of a DAG that have no ad.
    JobStatus status = Objects.requireNonNull(client.status(List.of(id)).get(id));
    Reader reader = new Reader(control.ads(id), client.host(), new HashMap<>(), new HashMap<>());
    if (CondorId.parse(id).size() == 1) {
      return Usages.of(status, client, job -> reader.measure(job.id()));
    }
    List<Measurement> jobs =
        status.steps().stream()
            .flatMap(one -> one.tasks().isEmpty() ? Stream.of(one) : one.tasks().values().stream())
            .map(job -> reader.measure(job.id()))
            .toList();
    return Usages.ofComponents(id, jobs);
  }

  /** The maps keep, by wrapper, whether that starts Docker itself, and Java. */
  private record Reader(
      JobAds ads, Transport host, Map<String, Boolean> detached, Map<String, JavaHeap> heaps) {
    Measurement measure(JobId id) {
      List<JobAd> found = ads.of(CondorId.parse(id).get(0));
      // There are several for an array whose status could not be told, and so has no tasks.
      if (found.size() != 1) {
        return Measurement.none(id);
      }
      JobAd ad = found.get(0);
      Measurement all = new AdUsage(ad).measure(id);
      Optional<String> wrapper =
          ad.text(JobAd.Field.PROGRAM).map(ad::resolve).filter(program -> program.endsWith(".sh"));
      return wrapper.filter(this::isDetached).isPresent()
          ? all.withoutSamples()
          : all.with(wrapper.map(this::heap).orElse(JavaHeap.NONE));
    }

    private JavaHeap heap(String wrapper) {
      return heaps.computeIfAbsent(wrapper, any -> JavaHeap.in(host, wrapper));
    }

    /** HTCondor follows Podman's containers, and those of Docker that it starts itself. */
    private boolean isDetached(String program) {
      return detached.computeIfAbsent(
          program, any -> DetachedContainers.areStartedBy(host, program, List.of(Engine.DOCKER)));
    }
  }
}
