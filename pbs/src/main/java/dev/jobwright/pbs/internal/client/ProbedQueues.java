package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.SiteQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns PBS's queues into a site's. A routing queue admits what both it and any of its destinations
 * admit.
 */
record ProbedQueues(Attributes server, List<Attributes> queues, ProbedNodes nodes) {
  private static final String MOST = "resources_max.";
  private static final Duration NO_LIMIT = Duration.ofDays(1000);

  List<SiteQueue> all() {
    return queues.stream().map(this::queue).toList();
  }

  private SiteQueue queue(Attributes given) {
    SiteQueue.Builder queue =
        SiteQueue.builder(given.name())
            .isDefault(server.names("default_queue").contains(given.name()))
            .onlyByName(!isOpen(given));
    List<Attributes> ends = destinations(given, new HashSet<>()).toList();
    if (ends.stream().noneMatch(end -> isRouting(end) || nodes.of(end).isEmpty())) {
      queue.nodes(
          ends.stream().flatMap(end -> nodes.of(end).stream()).distinct().toArray(String[]::new));
    }
    most(given, ends, one -> one.duration(MOST + "walltime"))
        .filter(time -> !time.isZero() && time.compareTo(NO_LIMIT) < 0)
        .ifPresent(queue::maxTime);
    most(given, ends, one -> count(one, MOST + "nodect")).ifPresent(queue::maxNodes);
    // These two bound the whole job, and so each of its nodes.
    most(given, ends, one -> count(one, MOST + "ncpus")).ifPresent(queue::maxCpusPerNode);
    most(given, ends, one -> one.size(MOST + "mem")).ifPresent(queue::maxMemoryPerNode);
    int fewest =
        Math.max(
            fewestNodes(given), ends.stream().mapToInt(ProbedQueues::fewestNodes).min().orElse(1));
    if (fewest > 1) {
      queue.minNodes(fewest);
    }
    return queue.build();
  }

  /**
   * The queues in which a job may end up. A routing queue stands for itself where a destination
   * cannot be seen, as on another server.
   */
  private Stream<Attributes> destinations(Attributes queue, Set<String> seen) {
    if (!seen.add(queue.name())) {
      return Stream.empty();
    }
    if (!isRouting(queue)) {
      return Stream.of(queue);
    }
    return queue.names("route_destinations").stream()
        .flatMap(
            name ->
                queues.stream()
                    .filter(other -> other.name().equals(name))
                    .findFirst()
                    .map(next -> destinations(next, seen))
                    .orElseGet(() -> Stream.of(queue)));
  }

  /** The server's limit holds for a queue that has none of its own. */
  private <T extends Comparable<T>> Optional<T> most(
      Attributes queue, List<Attributes> ends, Function<Attributes, Optional<T>> limit) {
    List<T> limits =
        ends.stream()
            .flatMap(end -> limit.apply(end).or(() -> limit.apply(server)).stream())
            .toList();
    Optional<T> widest =
        limits.size() < ends.size()
            ? Optional.empty()
            : limits.stream().max(Comparator.naturalOrder());
    return Stream.concat(widest.stream(), limit.apply(queue).stream())
        .min(Comparator.naturalOrder());
  }

  private static int fewestNodes(Attributes queue) {
    return queue.positive("resources_min.nodect").orElse(1);
  }

  private static Optional<Integer> count(Attributes queue, String key) {
    return queue.positive(key).stream().boxed().findAny();
  }

  private static boolean isRouting(Attributes queue) {
    return queue.text("queue_type").equalsIgnoreCase("route");
  }

  /** Whether it takes and runs anyone's job. A reservation's queue has a list of users. */
  private static boolean isOpen(Attributes queue) {
    return queue.isTrue("enabled")
        && queue.isTrue("started")
        && Stream.of("from_route_only", "acl_user_enable", "acl_group_enable", "acl_host_enable")
            .noneMatch(queue::isTrue);
  }
}
