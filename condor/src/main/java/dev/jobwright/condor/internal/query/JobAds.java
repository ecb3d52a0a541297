package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one schedd's queue and history hold about some jobs, and the statuses that follow. */
public final class JobAds {
  private record Node(int dag, String name) {}

  private final Map<Integer, NavigableMap<Integer, JobAd>> clusters = new HashMap<>();
  private final Map<Node, Integer> latestAttempts = new HashMap<>();

  private final Set<Node> jobsWithTaskNodes = new HashSet<>();

  /** Clusters that may still put jobs into the queue. */
  private final Map<Integer, JobAd> factories = new HashMap<>();

  /** Why the output of a spooled cluster could not be fetched. */
  private final Map<Integer, String> fetchFailures = new HashMap<>();

  public JobAds(Collection<ClusterAds> found) {
    for (ClusterAds cluster : found) {
      cluster.factory().ifPresent(ad -> factories.put(ad.cluster(), ad));
      cluster.ads().forEach(ad -> add(ad, cluster));
    }
  }

  /** A cluster's first job on record. */
  public Optional<JobAd> first(int cluster) {
    return procs(cluster).values().stream().findFirst();
  }

  /** The cluster that an id stands for; for a node, that of its latest attempt. */
  public Optional<Integer> cluster(CondorId id) {
    return id.node().isPresent()
        ? Optional.ofNullable(latestAttempts.get(new Node(id.cluster(), id.node().get())))
        : Optional.of(id.cluster());
  }

  /** Whether DAGMan has submitted any task of this job as a node of its own. */
  public boolean hasTaskNodes(CondorId job) {
    return jobsWithTaskNodes.contains(new Node(job.cluster(), job.node().orElse("")));
  }

  /** The jobs on record that an id stands for, by ascending number. */
  public List<JobAd> of(CondorId id) {
    Map<Integer, JobAd> procs = cluster(id).map(this::procs).orElseGet(TreeMap::new);
    return id.proc().isPresent()
        ? Stream.ofNullable(procs.get(id.proc().getAsInt())).toList()
        : List.copyOf(procs.values());
  }

  public void fetched(int cluster) {
    procs(cluster)
        .replaceAll((proc, ad) -> awaitsFetch(ad) ? ad.with(JobAd.Field.FETCHED_AT, "1") : ad);
  }

  public void notFetched(int cluster, String cause) {
    fetchFailures.put(cluster, cause);
  }

  public static boolean awaitsFetch(JobAd ad) {
    return ad.isQueued() && ad.isUnfetched();
  }

  /** The status of an id, for which this cluster stands. */
  public JobStatus status(CondorId asked, int cluster) {
    JobId id = asked.toJobId();
    if (asked.proc().isPresent()) {
      int proc = asked.proc().getAsInt();
      // Known jobs are spared the count, which goes through the whole cluster.
      return procs(cluster).containsKey(proc) || proc < size(cluster)
          ? task(id, cluster, proc, absence(cluster, proc))
          : lost(id);
    }
    int size = size(cluster);
    if (size == 0) {
      return lost(id);
    }
    IntFunction<JobStatus> absence = absence(cluster, -1);
    int[] indices = indices(cluster);
    if (indices.length == 0) {
      return task(id, cluster, 0, absence);
    }
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (int proc = 0; proc < size; proc++) {
      tasks.put(indices[proc], task(asked.job(cluster, proc).toJobId(), cluster, proc, absence));
    }
    return Statuses.ofArray(id, tasks);
  }

  /** The array index of each job of a cluster; none if it is a single job. */
  public int[] indices(int cluster) {
    int size = size(cluster);
    Optional<int[]> given =
        first(cluster)
            .flatMap(ad -> ad.text(JobAd.Field.INDICES))
            .or(() -> factory(cluster).flatMap(ad -> ad.text(JobAd.Field.INDICES)))
            .map(JobAds::parseIndices);
    return given
        .filter(indices -> indices.length == size)
        .orElseGet(() -> IntStream.range(0, size > 1 || given.isPresent() ? size : 0).toArray());
  }

  /** Whether this job's cluster is throttled, has such a job, and goes on making its jobs. */
  public boolean willMake(CondorId job) {
    return factories.containsKey(job.cluster())
        && !isHeldFactory(job.cluster())
        && job.proc().orElse(0) < size(job.cluster());
  }

  public static JobStatus lost(JobId id) {
    return JobStatus.builder(id, JobState.LOST)
        .reason("it is in neither the queue nor the history")
        .build();
  }

  private JobStatus task(JobId id, int cluster, int proc, IntFunction<JobStatus> absence) {
    JobAd ad = procs(cluster).get(proc);
    if (ad == null) {
      return absence.apply(proc).toBuilder().id(id).build();
    }
    if (awaitsFetch(ad)) {
      return JobStatus.builder(id, JobState.UNKNOWN)
          .nativeState("Completed")
          .reason(
              "it has ended, but its output has not been fetched: "
                  + fetchFailures.getOrDefault(cluster, "that is yet to be tried"))
          .build();
    }
    return ad.status(id);
  }

  /** The status of a task that has no ad. A throttle makes its cluster's jobs in order. */
  private IntFunction<JobStatus> absence(int cluster, int asked) {
    NavigableMap<Integer, JobAd> procs = procs(cluster);
    JobId id = CondorId.ofCluster(cluster).toJobId();
    boolean cancelled = !procs.containsKey(asked) && ClusterAds.wasCancelledEarly(procs.values());
    return proc -> {
      if (isHeldFactory(cluster)) {
        return JobStatus.builder(id, JobState.HELD).reason("its array is held").build();
      }
      if (factories.containsKey(cluster)) {
        return JobStatus.builder(id, JobState.PENDING).reason("it waits for its turn").build();
      }
      return cancelled && proc > procs.lastKey()
          ? JobStatus.builder(id, JobState.CANCELLED).reason("its array was removed").build()
          : lost(id);
    };
  }

  private boolean isHeldFactory(int cluster) {
    return factory(cluster)
        .filter(ad -> ad.number(JobAd.Field.FACTORY_PAUSE).orElse(0) == 1)
        .isPresent();
  }

  private int size(int cluster) {
    return Stream.concat(factory(cluster).stream(), procs(cluster).values().stream())
        .mapToInt(JobAd::procs)
        .max()
        .orElse(0);
  }

  private Optional<JobAd> factory(int cluster) {
    return Optional.ofNullable(factories.get(cluster));
  }

  private NavigableMap<Integer, JobAd> procs(int cluster) {
    return clusters.computeIfAbsent(cluster, any -> new TreeMap<>());
  }

  private void add(JobAd ad, ClusterAds owner) {
    procs(ad.cluster()).putIfAbsent(ad.proc(), ad);
    if (ad.cluster() != owner.cluster()) {
      ad.text(JobAd.Field.NODE)
          .ifPresent(
              name -> {
                latestAttempts.merge(new Node(owner.cluster(), name), ad.cluster(), Math::max);
                if (DagNames.taskOf(name).isPresent()) {
                  jobsWithTaskNodes.add(new Node(owner.cluster(), DagNames.jobOf(name)));
                }
              });
    }
  }

  private static int[] parseIndices(String array) {
    try {
      return ArraySpec.parse(array).indices().toArray();
    } catch (RefusedException e) {
      return new int[0];
    }
  }
}
