package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.run.JobId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the clusters of jobs, which the id of a DAG's node does not tell. */
final class CondorNumbers {
  private CondorNumbers() {}

  /** A node that is in neither the queue nor the history is left out. */
  static Map<JobId, JobNumbers> of(
      JobId job, int position, Collection<JobId> tasks, Function<List<JobId>, JobAds> query) {
    Map<JobId, JobNumbers> found = new HashMap<>();
    List<JobId> nodes = tasks.stream().filter(task -> first(task).node().isPresent()).toList();
    for (JobId task : tasks) {
      CondorId id = first(task);
      if (id.node().isEmpty()) {
        found.put(task, new JobNumbers(id.local(), Integer.toString(id.cluster())));
      }
    }
    if (nodes.isEmpty()) {
      return found;
    }
    JobAds ads = query.apply(nodes);
    for (JobId node : nodes) {
      for (JobAd ad : ads.of(first(node))) {
        String cluster = Integer.toString(ad.cluster());
        found.put(
            node,
            node.equals(job)
                ? new JobNumbers(cluster, cluster)
                : new JobNumbers(cluster + "." + ad.proc(), first(job).cluster() + "-" + position));
      }
    }
    return found;
  }

  private static CondorId first(JobId id) {
    return CondorId.parse(id).get(0);
  }
}
