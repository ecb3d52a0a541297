package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.query.JobAd.Field;
import dev.jobwright.core.internal.runs.RunIndex;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the ads of one cluster during one query, with those of its nodes if it is a DAG. */
final class ClusterAds {
  /**
   * What later queries need not ask again.
   *
   * @param ended the ads from the history
   * @param readUpTo the history is known up to this ad
   * @param isOver whether nothing of it can change any more
   */
  record Memory(
      Optional<RunIndex.Origin> origin,
      List<JobAd> ended,
      Optional<JobAd> readUpTo,
      boolean isOver) {}

  private record Job(int cluster, int proc) {}

  /** By how many seconds the schedd's clock may be ahead of the host's. */
  private static final long CLOCK_DIFFERENCE = 2;

  private final int cluster;
  private final Optional<RunIndex.Origin> origin;
  private final boolean queuedHere;
  private final Set<Integer> askedProcs = new HashSet<>();
  private final Map<Integer, JobAd> procs = new HashMap<>();
  private final Map<Job, JobAd> nodes = new HashMap<>();

  /** Also those that were still in the queue when that was read, which the next query will miss. */
  private final Map<Job, JobAd> ended = new LinkedHashMap<>();

  private boolean askedWhole;
  private boolean askedNodes;
  private Optional<JobAd> first = Optional.empty();
  private Optional<JobAd> factory = Optional.empty();
  private Optional<JobAd> readUpTo = Optional.empty();
  private OptionalLong queuedAt = OptionalLong.empty();
  private int size;

  /** {@code queuedHere}: whether this JVM has queued it, so that no other job can be meant. */
  ClusterAds(int cluster, Optional<RunIndex.Origin> origin, boolean queuedHere) {
    this.cluster = cluster;
    this.origin = origin;
    this.queuedHere = queuedHere;
  }

  void ask(CondorId id) {
    id.proc().ifPresent(askedProcs::add);
    askedWhole |= id.proc().isEmpty();
    askedNodes |= id.node().isPresent();
  }

  int cluster() {
    return cluster;
  }

  boolean isDag() {
    return askedNodes;
  }

  Optional<RunIndex.Origin> origin() {
    return origin;
  }

  Optional<JobAd> factory() {
    return factory;
  }

  Optional<JobAd> readUpTo() {
    return readUpTo;
  }

  void readUpTo(Optional<JobAd> latest) {
    readUpTo = latest;
  }

  /** Takes an ad of the cluster or of a node. Give those of the queue first, then the latest. */
  void add(JobAd ad) {
    if (ad.cluster() == cluster && !accept(ad)) {
      return;
    }
    Job job = new Job(ad.cluster(), ad.proc());
    if (!ad.isQueued()) {
      ended.putIfAbsent(job, ad);
    }
    if (ad.cluster() != cluster) {
      nodes.putIfAbsent(job, ad);
    } else {
      procs.putIfAbsent(ad.proc(), ad);
      // A throttled job may be dated when its turn comes.
      if (ad.proc() == 0 || !ad.isThrottled()) {
        noteDate(ad);
      }
    }
  }

  void addFactory(JobAd ad) {
    if (accept(ad)) {
      factory = Optional.of(ad);
      noteDate(ad);
    }
  }

  void recall(Memory memory) {
    memory.ended().forEach(this::add);
    readUpTo = memory.readUpTo();
  }

  Memory memory() {
    return new Memory(origin, List.copyOf(ended.values()), readUpTo, isOver());
  }

  boolean isQueued() {
    return factory.isPresent() || ads().anyMatch(JobAd::isQueued);
  }

  /** Whether a factory exists is asked only while jobs are lacking. */
  boolean isOver() {
    return first.isPresent()
        && !isQueued()
        && (procs.size() >= size || (lacksJobs() && wasCancelledEarly(procs.values())));
  }

  /** The nodes of an older DAG of the same number are left out. */
  Stream<JobAd> ads() {
    return Stream.concat(
        procs.values().stream(),
        nodes.values().stream()
            .filter(
                node ->
                    first.map(dag -> node.queuedAt() >= dag.queuedAt()).orElse(origin.isEmpty())));
  }

  /** Whether a job that was asked for has no ad yet. */
  boolean lacksJobs() {
    return first.isEmpty()
        || (askedWhole
            ? procs.size() < size
            : askedProcs.stream().anyMatch(proc -> proc < size && !procs.containsKey(proc)));
  }

  boolean mayBeThrottled() {
    return !askedNodes && first.map(JobAd::isThrottled).orElse(true);
  }

  boolean isSeen() {
    return first.isPresent();
  }

  /** At most how many of its own ads are in the history; one, until its size is known. */
  long mostInHistory() {
    return first.isEmpty() ? 1 : size - procs.values().stream().filter(JobAd::isQueued).count();
  }

  /** In seconds. None of its jobs can have ended before. */
  OptionalLong queuedAt() {
    return queuedAt.isPresent() || origin.isEmpty()
        ? queuedAt
        : OptionalLong.of(origin.get().created().getEpochSecond());
  }

  /** Whether these are of a throttled cluster whose later jobs were never made. */
  static boolean wasCancelledEarly(Collection<JobAd> procs) {
    return procs.stream().anyMatch(ad -> ad.isThrottled() && ad.isCancelled());
  }

  private void noteDate(JobAd ad) {
    queuedAt = OptionalLong.of(Math.min(ad.queuedAt(), queuedAt.orElse(Long.MAX_VALUE)));
  }

  /**
   * A schedd whose queue was wiped uses its numbers again. The latest submission is meant then, but
   * never one from before the run that queued this number.
   */
  private boolean accept(JobAd ad) {
    Optional<String> folder = ad.text(Field.SUBMISSION_DIRECTORY);
    boolean meant;
    if (first.isPresent()) {
      meant = first.get().text(Field.SUBMISSION_DIRECTORY).equals(folder);
    } else {
      meant =
          origin.isEmpty()
              || folder.equals(origin.map(RunIndex.Origin::folder))
              || (!queuedHere
                  && ad.queuedAt() > origin.get().created().getEpochSecond() + CLOCK_DIFFERENCE);
    }
    if (meant) {
      first = first.or(() -> Optional.of(ad));
      size = Math.max(size, ad.procs());
    }
    return meant;
  }
}
