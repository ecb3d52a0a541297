package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks about, cancels and finds the logs of jobs that are in a pool's queue or history. */
public record CondorControl(Transport host) implements JobControl {
  /** {@code condor_rm} joins its arguments into one expression. */
  private static final int IDS_PER_REMOVAL = 1000;

  @Override
  public String handle(JobId id) {
    return CondorId.ofClusters(CondorId.parse(id).stream().map(CondorId::cluster).toList()).value();
  }

  @Override
  public String queueName() {
    return CondorId.SCHEDULER;
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    List<CondorId> all = CondorId.parse(ids);
    if (all.isEmpty()) {
      return Map.of();
    }
    JobAds ads = JobAds.query(host, all);
    Map<Integer, DagProgress> dags = DagProgress.read(host, ads, all);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      List<JobStatus> parts =
          CondorId.parse(id).stream().map(part -> statusOf(part, ads, dags)).toList();
      statuses.put(id, parts.size() == 1 ? parts.get(0) : Statuses.ofComponents(id, parts));
    }
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    List<CondorId> all = CondorId.parse(ids);
    List<CondorId> targets =
        Copies.plusAll(
            all.stream().filter(id -> id.node().isEmpty()).toList(),
            withdraw(all.stream().filter(id -> id.node().isPresent()).toList()));
    Copies.inBatches(targets, IDS_PER_REMOVAL).forEach(this::remove);
  }

  @Override
  public List<LogFile> logs(JobId id) {
    List<LogFile> logs = new ArrayList<>();
    for (boolean errors : List.of(false, true)) {
      logPaths(id, errors)
          .forEach(path -> logs.add(new LogFile(OptionalInt.empty(), path, errors, false)));
    }
    return logs;
  }

  private List<String> logPaths(JobId id, boolean errors) {
    List<CondorId> parts = CondorId.parse(id);
    JobAds ads = JobAds.query(host, parts);
    List<JobAd> jobs = parts.stream().flatMap(part -> ads.of(part).stream()).toList();
    if (jobs.isEmpty()
        && Objects.requireNonNull(status(List.of(id)).get(id)).state() == JobState.LOST) {
      throw new SchedulerException(
          id + " is in neither the queue nor the history, so where it logs is not known");
    }

    return jobs.stream().flatMap(ad -> logPath(ad, errors).stream()).distinct().toList();
  }

  private static Optional<String> logPath(JobAd ad, boolean errors) {
    Optional<String> output = ad.path(JobAd.Field.STDOUT);
    return errors
        ? ad.path(JobAd.Field.STDERR).filter(log -> !Optional.of(log).equals(output))
        : output;
  }

  private static JobStatus statusOf(CondorId id, JobAds ads, Map<Integer, DagProgress> dags) {
    return id.node().isPresent()
        ? Objects.requireNonNull(dags.get(id.cluster())).status(id)
        : ads.status(id.toJobId(), id.cluster(), id.proc());
  }

  /** Keeps these nodes from being submitted, and gives the clusters that are left to remove. */
  private List<CondorId> withdraw(List<CondorId> nodes) {
    if (nodes.isEmpty()) {
      return List.of();
    }
    JobAds ads = JobAds.query(host, nodes);
    Map<Integer, DagProgress> dags = DagProgress.read(host, ads, nodes);
    List<CondorId> clusters = new ArrayList<>();
    List<CondorId> withdrawn = new ArrayList<>();
    dags.forEach(
        (dag, progress) -> {
          Set<CondorId> asked =
              nodes.stream().filter(id -> id.cluster() == dag).collect(Collectors.toSet());
          if (progress.hasNothingLeftBut(asked)) {
            clusters.add(CondorId.ofCluster(dag));
          } else {
            withdrawn.addAll(progress.withdraw(host, asked));
          }
        });
    if (!withdrawn.isEmpty()) {
      // DAGMan may have submitted one since the first query.
      JobAds now = JobAds.query(host, withdrawn);
      withdrawn.forEach(id -> now.cluster(id).map(CondorId::ofCluster).ifPresent(clusters::add));
    }
    return clusters;
  }

  private void remove(List<CondorId> targets) {
    List<String> names = targets.stream().map(CondorId::toString).toList();
    Reply reply = host.run(Copies.plusAll(List.of("condor_rm"), names));
    // condor_rm fails alike for a job that has ended and for one that it may not remove.
    if (reply.isLost() || reply.isNotFound() || (!reply.succeeded() && anyIsActive(targets))) {
      boolean notMaterialized = reply.err().matches("(?s).*Job \\d+\\.\\d+ not found.*");
      throw new SchedulerException(
          reply.complaint()
              + (notMaterialized
                  ? "\na task that a throttle holds back can be cancelled only with its cluster"
                  : ""));
    }
  }

  private boolean anyIsActive(List<CondorId> targets) {
    return status(targets.stream().map(CondorId::toJobId).toList()).values().stream()
        .anyMatch(
            status -> !status.isFinal() && !status.nativeState().orElse("").equals("Removed"));
  }
}
