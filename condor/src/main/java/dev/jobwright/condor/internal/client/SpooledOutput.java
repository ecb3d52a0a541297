package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.Constraints;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fetches the output of spooled jobs that have completed. Such a job counts as ended only then, so
 * that its files are in place when a wait returns.
 */
record SpooledOutput(ScheddQueries schedd) {
  void fetch(JobAds ads, Collection<CondorId> ids) {
    fetch(ads, ids.stream().flatMap(id -> ads.of(id).stream()));
  }

  /** The same, for a caller that has no ads. */
  void fetchCompleted(Collection<CondorId> ids) {
    Set<Integer> asked = ids.stream().map(CondorId::cluster).collect(Collectors.toSet());
    Stream<JobAd> completed = schedd.queue(unfetched(asked)).stream();
    fetch(new JobAds(List.of()), completed.filter(ad -> asked.contains(ad.cluster())));
  }

  private void fetch(JobAds ads, Stream<JobAd> jobs) {
    List<Integer> clusters =
        jobs.filter(JobAds::awaitsFetch).map(JobAd::cluster).distinct().toList();
    // With more, the constraint would match other clusters too.
    Copies.inBatches(clusters, Constraints.MOST_RANGES).forEach(batch -> fetchClusters(ads, batch));
  }

  private void fetchClusters(JobAds ads, List<Integer> clusters) {
    Reply reply =
        schedd
            .schedd()
            .run(
                schedd.host(), "condor_transfer_data", List.of("-constraint", unfetched(clusters)));
    if (reply.isPermanentFailure()) {
      throw reply.failure();
    }
    if (reply.succeeded() && reply.out().contains("Fetching data files")) {
      clusters.forEach(ads::fetched);
    } else if (clusters.size() > 1 && !reply.isLost()) {
      // The transfer ends at the first job that fails.
      clusters.forEach(cluster -> fetchClusters(ads, List.of(cluster)));
    } else {
      String cause =
          reply.succeeded()
              ? "condor_transfer_data said " + Report.quote((reply.out() + reply.err()).strip())
              : reply.complaint();
      clusters.forEach(cluster -> ads.notFetched(cluster, cause));
    }
  }

  private static String unfetched(Collection<Integer> clusters) {
    return "("
        + Constraints.jobs(clusters.stream().mapToInt(Integer::intValue), IntStream.empty())
        + ") && JobStatus == 4 && StageOutFinish =?= undefined";
  }
}
