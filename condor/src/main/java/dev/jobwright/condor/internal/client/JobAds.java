package dev.jobwright.condor.internal.client;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the queue and the history hold about some jobs, found with at most three commands. */
public final class JobAds {
  /** Keeps a constraint far below the 128 KiB that Linux allows one argument. */
  private static final int MOST_RANGES = 500;

  private final Map<Integer, Map<Integer, JobAd>> clusters = new HashMap<>();
  private final Map<CondorId, Integer> latestAttempts = new HashMap<>();

  /** Clusters that may still put jobs into the queue, with the number of their jobs. */
  private final Map<Integer, Integer> factories = new HashMap<>();

  private JobAds() {}

  /** The history is read last, so that a job that ends meanwhile is seen in one or the other. */
  static JobAds query(Transport host, Collection<CondorId> ids) {
    JobAds found = new JobAds();
    String constraint = constraint(ids);
    queue(host, constraint).forEach(found::add);
    if (!ids.stream().allMatch(found::isWhollyQueued)) {
      found.addFactories(host, constraint);
      history(host, constraint).forEach(found::add);
    }
    found.linkNodes();
    return found;
  }

  static List<JobAd> queue(Transport host, String constraint) {
    return list(host, List.of("condor_q", "-allusers", "-constraint", constraint), true);
  }

  /** The latest first. */
  static List<JobAd> history(Transport host, String constraint) {
    return list(host, List.of("condor_history", "-constraint", constraint), false);
  }

  /** Matches these jobs, and perhaps others; for a node, its whole DAG. */
  static String constraint(Collection<CondorId> ids) {
    String own = among("ClusterId", ids.stream());
    return ids.stream().anyMatch(id -> id.node().isPresent())
        ? own + " || " + among("DAGManJobId", ids.stream().filter(id -> id.node().isPresent()))
        : own;
  }

  /** The jobs of a cluster that are on record, by ascending number. */
  Map<Integer, JobAd> procs(int cluster) {
    return clusters.getOrDefault(cluster, Map.of());
  }

  /** A cluster's first job on record. */
  Optional<JobAd> first(int cluster) {
    return procs(cluster).values().stream().findFirst();
  }

  /** The cluster that an id stands for; for a node, that of its latest attempt. */
  Optional<Integer> cluster(CondorId id) {
    return id.node().isPresent()
        ? Optional.ofNullable(latestAttempts.get(id))
        : Optional.of(id.cluster());
  }

  /** The jobs on record that an id stands for. */
  List<JobAd> of(CondorId id) {
    Map<Integer, JobAd> procs = cluster(id).map(this::procs).orElse(Map.of());
    return id.proc().isPresent()
        ? Stream.ofNullable(procs.get(id.proc().getAsInt())).toList()
        : List.copyOf(procs.values());
  }

  /** The status of a cluster, or of one of its jobs, under the given id. */
  JobStatus status(JobId id, int cluster, OptionalInt proc) {
    Map<Integer, JobAd> procs = procs(cluster);
    int size = factories.getOrDefault(cluster, 0);
    for (JobAd ad : procs.values()) {
      size = Math.max(size, Math.max(ad.procs(), ad.proc() + 1));
    }
    if (proc.orElse(0) >= size) {
      return lost(id);
    }
    JobStatus.Builder absent = absent(id, cluster).toBuilder();
    Function<Integer, JobStatus> statusOf =
        number -> {
          JobId task = CondorId.ofProc(cluster, number).toJobId();
          JobAd ad = procs.get(number);
          return ad == null ? absent.id(task).build() : ad.status(task);
        };
    Optional<int[]> indices =
        first(cluster).flatMap(ad -> ad.text(JobAd.Field.INDICES)).map(JobAds::indices);
    if (proc.isPresent() || (size == 1 && indices.isEmpty())) {
      return statusOf.apply(proc.orElse(0)).toBuilder().id(id).build();
    }
    int[] known = indices.orElse(new int[0]);
    Map<Integer, JobStatus> tasks = new HashMap<>();
    for (int number = 0; number < size; number++) {
      tasks.put(known.length == size ? known[number] : number, statusOf.apply(number));
    }
    return Statuses.ofArray(id, tasks);
  }

  static JobStatus lost(JobId id) {
    return JobStatus.builder(id, JobState.LOST)
        .reason("it is in neither the queue nor the history")
        .build();
  }

  /** A task that has no ad: a throttle holds it back, or its array was removed before its turn. */
  private JobStatus absent(JobId id, int cluster) {
    if (factories.containsKey(cluster)) {
      return JobStatus.builder(id, JobState.PENDING).reason("it waits for its turn").build();
    }
    return procs(cluster).values().stream().anyMatch(JobAd::isRemoved)
        ? JobStatus.builder(id, JobState.CANCELLED).reason("its array was removed").build()
        : lost(id);
  }

  private static int[] indices(String array) {
    try {
      return ArraySpec.parse(array).indices().toArray();
    } catch (RefusedException e) {
      return new int[0];
    }
  }

  /** A schedd whose queue was wiped reuses cluster numbers, so the newest submission wins. */
  private void add(JobAd ad) {
    Optional<JobAd> known = first(ad.cluster());
    if (known.isEmpty()
        || known
            .get()
            .text(JobAd.Field.SUBMISSION_DIRECTORY)
            .equals(ad.text(JobAd.Field.SUBMISSION_DIRECTORY))) {
      clusters.computeIfAbsent(ad.cluster(), any -> new TreeMap<>()).putIfAbsent(ad.proc(), ad);
    }
  }

  private void addFactories(Transport host, String constraint) {
    String listed =
        host.run(
                "condor_q",
                "-allusers",
                "-factory",
                "-constraint",
                constraint,
                "-af",
                "ClusterId",
                "TotalSubmitProcs")
            .orThrow();
    for (Matcher row = Pattern.compile("(?m)^(\\d+) (\\d{1,9})?").matcher(listed); row.find(); ) {
      factories.put(
          Integer.parseInt(row.group(1)),
          row.group(2) == null ? 1 : Integer.parseInt(row.group(2)));
    }
  }

  private void linkNodes() {
    for (int cluster : clusters.keySet()) {
      JobAd ad = first(cluster).orElseThrow();
      OptionalInt dag = ad.number(JobAd.Field.DAG);
      Optional<String> node = ad.text(JobAd.Field.NODE);
      if (dag.isPresent()
          && node.isPresent()
          && first(dag.getAsInt()).filter(ad::isOlderThan).isEmpty()) {
        latestAttempts.merge(CondorId.ofNode(dag.getAsInt(), node.get()), cluster, Math::max);
      }
    }
  }

  private boolean isWhollyQueued(CondorId id) {
    Map<Integer, JobAd> procs = procs(id.cluster());
    if (id.node().isPresent() || procs.isEmpty()) {
      return false;
    }
    return id.proc().isPresent()
        ? procs.containsKey(id.proc().getAsInt())
        : procs.size() >= procs.values().iterator().next().procs();
  }

  private static List<JobAd> list(Transport host, List<String> command, boolean queued) {
    return JobAd.parse(host.run(Copies.plusAll(command, JobAd.format())).orThrow(), queued);
  }

  /** The clusters as ranges. Where there are too many, the narrowest gaps are closed. */
  private static String among(String attribute, Stream<CondorId> ids) {
    int[] numbers = ids.mapToInt(CondorId::cluster).distinct().sorted().toArray();
    int[] gaps =
        IntStream.range(1, numbers.length).map(i -> numbers[i] - numbers[i - 1]).sorted().toArray();
    int closed = gaps.length < MOST_RANGES ? 1 : gaps[gaps.length - MOST_RANGES];
    StringJoiner ranges = new StringJoiner(" || ");
    int start = 0;
    for (int i = 0; i < numbers.length; i++) {
      if (i + 1 == numbers.length || numbers[i + 1] - numbers[i] > closed) {
        ranges.add(
            start == i
                ? attribute + " == " + numbers[i]
                : "("
                    + attribute
                    + " >= "
                    + numbers[start]
                    + " && "
                    + attribute
                    + " <= "
                    + numbers[i]
                    + ")");
        start = i + 1;
      }
    }
    return ranges.toString();
  }
}
