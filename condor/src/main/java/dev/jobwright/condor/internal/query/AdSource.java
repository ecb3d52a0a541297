package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.query.ClusterAds.Memory;
import dev.jobwright.core.internal.runs.RunIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives the ads of one schedd's jobs, and remembers those that have ended. Thread-safe. */
public final class AdSource {
  private static final int MOST_REMEMBERED_ADS = 200_000;

  private record Key(int cluster, boolean isDag) {}

  private final ScheddQueries schedd;
  private final RunIndex index;

  /** The least recently stored first. */
  private final Map<Key, Memory> memories = new LinkedHashMap<>();

  private int rememberedAds;
  private volatile boolean hasAnswered;

  public AdSource(ScheddQueries schedd, RunIndex index) {
    this.schedd = schedd;
    this.index = index;
  }

  public boolean hasAnswered() {
    return hasAnswered;
  }

  /**
   * The history is read last, so that a job that ends meanwhile is seen in one or the other.
   *
   * @param handles the ids, each with the handle of its submission
   */
  public JobAds query(Map<CondorId, String> handles) {
    Collection<ClusterAds> all = clusters(handles);
    List<ClusterAds> open = new ArrayList<>();
    for (ClusterAds cluster : all) {
      memory(cluster)
          .filter(Memory::isOver)
          .ifPresentOrElse(cluster::recall, () -> open.add(cluster));
    }
    if (!open.isEmpty()) {
      HistorySearch.distribute(queue(HistorySearch.constraint(open)), open);
      open.forEach(cluster -> memory(cluster).ifPresent(cluster::recall));
      addFactories(open);
      new HistorySearch(schedd).complete(open);
      open.forEach(this::remember);
    }
    return new JobAds(all);
  }

  private Collection<ClusterAds> clusters(Map<CondorId, String> handles) {
    Map<Integer, ClusterAds> clusters = new HashMap<>();
    handles.forEach(
        (id, handle) ->
            clusters
                .computeIfAbsent(
                    id.cluster(),
                    number ->
                        new ClusterAds(
                            number, index.originOf(handle), index.queuedAgo(handle).isPresent()))
                .ask(id));
    return clusters.values();
  }

  /**
   * A job that is held for its time has ended if its policy removes it. Only the schedd can say.
   */
  private List<JobAd> queue(String constraint) {
    List<JobAd> ads = schedd.queue(constraint);
    hasAnswered = true;
    if (ads.stream().noneMatch(JobAd::isHeldForTime)) {
      return ads;
    }
    Set<String> due =
        schedd.queue("(" + constraint + ") && JobStatus == 5 && PeriodicRemove").stream()
            .map(Constraints::is)
            .collect(Collectors.toSet());
    return ads.stream()
        .map(ad -> due.contains(Constraints.is(ad)) ? ad.with(JobAd.Field.REMOVAL_DUE, "t") : ad)
        .toList();
  }

  private void addFactories(List<ClusterAds> clusters) {
    Map<Integer, ClusterAds> candidates =
        clusters.stream()
            .filter(cluster -> cluster.lacksJobs() && cluster.mayBeThrottled())
            .collect(Collectors.toMap(ClusterAds::cluster, cluster -> cluster));
    if (!candidates.isEmpty()) {
      for (JobAd ad : schedd.factories(HistorySearch.constraint(candidates.values()))) {
        Optional.ofNullable(candidates.get(ad.cluster())).ifPresent(one -> one.addFactory(ad));
      }
    }
  }

  private synchronized Optional<Memory> memory(ClusterAds cluster) {
    return Optional.ofNullable(memories.get(key(cluster)))
        .filter(memory -> memory.origin().equals(cluster.origin()));
  }

  private synchronized void remember(ClusterAds cluster) {
    Optional.ofNullable(memories.remove(key(cluster)))
        .ifPresent(old -> rememberedAds -= weight(old));
    Memory memory = cluster.memory();
    Iterator<Memory> oldest = memories.values().iterator();
    while (rememberedAds + weight(memory) > MOST_REMEMBERED_ADS && oldest.hasNext()) {
      rememberedAds -= weight(oldest.next());
      oldest.remove();
    }
    memories.put(key(cluster), memory);
    rememberedAds += weight(memory);
  }

  private static int weight(Memory memory) {
    return 1 + memory.ended().size();
  }

  private static Key key(ClusterAds cluster) {
    return new Key(cluster.cluster(), cluster.isDag());
  }
}
