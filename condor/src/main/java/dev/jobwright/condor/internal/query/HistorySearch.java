package dev.jobwright.condor.internal.query;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * Finds clusters in a schedd's history, and reads as little of it as it can. The history is read
 * backwards, in the order in which jobs left the queue, which is not that of their numbers. So a
 * reading ends when all jobs are found, at the time when they were queued, or where an earlier
 * query began.
 */
final class HistorySearch {
  /** Dates are whole seconds. */
  private static final long SLACK_SECONDS = 2;

  /** Before a job counts as absent, allows for clocks that differ and for ads that came late. */
  private static final long WIDE_SLACK_SECONDS = 600;

  /** The first reading learns the clusters' sizes, and the second asks for that many ads. */
  private static final int COUNTED_READINGS = 2;

  /** How far back a sign of numbers that began again is looked for. */
  private static final int ADS_SINCE_A_WIPE = 1000;

  private final ScheddQueries schedd;

  /** For clusters of unknown age: when one with a lower number was queued. */
  private final Map<Integer, Long> notBefore = new HashMap<>();

  HistorySearch(ScheddQueries schedd) {
    this.schedd = schedd;
  }

  /** Adds the ads to the clusters, which have those of the queue already. */
  void complete(Collection<ClusterAds> clusters) {
    List<ClusterAds> open = open(clusters);
    if (open.isEmpty()) {
      return;
    }
    // Asked first, so that whatever ends from now on is read again next time.
    Optional<JobAd> latest = schedd.latestInHistory();
    Optional<String> now = latest.map(Constraints::is);
    open.stream()
        .collect(Collectors.groupingBy(cluster -> cluster.readUpTo().map(Constraints::is)))
        .forEach(
            (known, group) -> {
              if (known.isEmpty() || !known.equals(now)) {
                read(group, known, SLACK_SECONDS);
              }
            });
    readPastRenumbering(open);
    read(
        open.stream().filter(HistorySearch::isMissed).toList(),
        Optional.empty(),
        WIDE_SLACK_SECONDS);
    // The search for one job of a cluster may have ended before its other jobs.
    open.stream().filter(HistorySearch::isOpen).forEach(cluster -> cluster.readUpTo(latest));
  }

  private void read(List<ClusterAds> clusters, Optional<String> known, long slack) {
    List<ClusterAds> open = open(clusters);
    for (int reading = 0; !open.isEmpty(); reading++) {
      String constraint = constraint(open);
      OptionalInt most = reading < COUNTED_READINGS ? count(open) : OptionalInt.empty();
      OptionalInt ageless =
          open.stream().filter(one -> queuedAt(one).isEmpty()).mapToInt(ClusterAds::cluster).min();
      if (ageless.isPresent() && most.isPresent()) {
        constraint += " || (ClusterId < " + ageless.getAsInt() + " && ProcId == 0)";
      }
      List<JobAd> ads = schedd.history(constraint, since(open, known, slack), most);
      distribute(ads, open);
      if (most.isEmpty() || ads.size() < most.getAsInt()) {
        return;
      }
      noteAges(ads, open);
      open = open(open);
    }
  }

  /** After a wipe of the queue, a low number is newer than a high one, and tells nothing of it. */
  private void readPastRenumbering(List<ClusterAds> clusters) {
    List<ClusterAds> absent =
        clusters.stream()
            .filter(one -> !one.isSeen() && notBefore.containsKey(one.cluster()))
            .toList();
    if (absent.isEmpty()) {
      return;
    }
    int lowest = absent.stream().mapToInt(ClusterAds::cluster).min().orElseThrow();
    long time = Collections.max(notBefore.values()) - SLACK_SECONDS;
    if (schedd.isRecent("ClusterId >= " + lowest + " && QDate < " + time, ADS_SINCE_A_WIPE)) {
      absent.forEach(cluster -> notBefore.put(cluster.cluster(), 0L));
      read(absent, Optional.empty(), SLACK_SECONDS);
    }
  }

  static String constraint(Collection<ClusterAds> clusters) {
    return Constraints.jobs(
        clusters.stream().mapToInt(ClusterAds::cluster),
        clusters.stream().filter(ClusterAds::isDag).mapToInt(ClusterAds::cluster));
  }

  /** Gives each ad to its cluster, and to its DAG. */
  static void distribute(List<JobAd> ads, Collection<ClusterAds> clusters) {
    Map<Integer, ClusterAds> byNumber =
        clusters.stream().collect(Collectors.toMap(ClusterAds::cluster, cluster -> cluster));
    for (JobAd ad : ads) {
      Optional.ofNullable(byNumber.get(ad.cluster())).ifPresent(cluster -> cluster.add(ad));
      Optional.ofNullable(byNumber.get(ad.number(JobAd.Field.DAG).orElse(-1)))
          .filter(ClusterAds::isDag)
          .ifPresent(dag -> dag.add(ad));
    }
  }

  /** Numbers are given out in order, so a cluster is no older than one with a lower number. */
  private void noteAges(List<JobAd> ads, List<ClusterAds> clusters) {
    List<ClusterAds> ageless = clusters.stream().filter(one -> queuedAt(one).isEmpty()).toList();
    int lowest = ageless.stream().mapToInt(ClusterAds::cluster).min().orElse(0);
    ads.stream()
        .filter(ad -> ad.cluster() < lowest && ad.proc() == 0)
        .mapToLong(JobAd::queuedAt)
        .max()
        .ifPresent(time -> ageless.forEach(cluster -> notBefore.put(cluster.cluster(), time)));
  }

  private Optional<String> since(List<ClusterAds> clusters, Optional<String> known, long slack) {
    List<String> ends = new ArrayList<>(known.stream().toList());
    long earliest = clusters.stream().mapToLong(one -> queuedAt(one).orElse(0)).min().orElse(0);
    if (earliest > 0) {
      ends.add(Constraints.leftQueueBefore(Long.toString(earliest - slack)));
    }
    return ends.isEmpty() ? Optional.empty() : Optional.of(String.join(" || ", ends));
  }

  private OptionalLong queuedAt(ClusterAds cluster) {
    Long bound = notBefore.get(cluster.cluster());
    return cluster.queuedAt().isPresent() || bound == null
        ? cluster.queuedAt()
        : OptionalLong.of(bound);
  }

  /** How many ads there are to find. For a DAG's nodes that cannot be told. */
  private static OptionalInt count(List<ClusterAds> clusters) {
    if (clusters.stream().anyMatch(cluster -> cluster.isDag() && cluster.isSeen())) {
      return OptionalInt.empty();
    }
    long count = clusters.stream().mapToLong(ClusterAds::mostInHistory).sum();
    return OptionalInt.of((int) Math.min(count, Integer.MAX_VALUE));
  }

  private static List<ClusterAds> open(Collection<ClusterAds> clusters) {
    return clusters.stream().filter(HistorySearch::isOpen).toList();
  }

  private static boolean isOpen(ClusterAds cluster) {
    return cluster.isDag() || cluster.lacksJobs();
  }

  /** Whether a job that is known to have been queued is about to be reported as absent. */
  private static boolean isMissed(ClusterAds cluster) {
    return cluster.lacksJobs()
        && cluster.factory().isEmpty()
        && cluster.queuedAt().isPresent()
        && (cluster.readUpTo().isEmpty() || !cluster.isQueued())
        && !cluster.isOver();
  }
}
