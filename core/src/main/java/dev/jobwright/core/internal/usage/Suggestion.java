package dev.jobwright.core.internal.usage;

import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.run.FailureCause;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Works out the memory and time limit that would have fitted some tasks. */
final class Suggestion {
  private static final long LEAST_MEBIBYTES = 64;
  private static final long BESIDE_A_SMALL_HEAP = 128;
  private static final long MINUTE = 60;
  private static final long HOUR = 3600;

  private Suggestion() {}

  /** Empty if the figures tell neither. */
  static Optional<Resources> of(Collection<Measurement> tasks) {
    Resources.Builder builder = Resources.builder();
    forAll(tasks, FailureCause.MEMORY, Suggestion::mebibytes)
        .ifPresent(mebibytes -> builder.memory(Memory.ofMebibytes(mebibytes)));
    forAll(tasks, FailureCause.TIME, Suggestion::seconds)
        .map(seconds -> Math.min(seconds, Measurement.LONGEST.toSeconds()))
        .ifPresent(seconds -> builder.timeLimit(Duration.ofSeconds(seconds)));
    return Optional.of(builder.build()).filter(request -> !request.equals(Resources.none()));
  }

  /**
   * A task with no figure may need more than the others. That does not matter once a task has
   * lacked the resource, since the suggestion is then above what any task was given.
   */
  private static Optional<Long> forAll(
      Collection<Measurement> tasks,
      FailureCause resource,
      Function<Measurement, Optional<Long>> need) {
    List<Long> known = tasks.stream().flatMap(task -> need.apply(task).stream()).toList();
    boolean lacked =
        tasks.stream().anyMatch(task -> task.lacked(resource) && need.apply(task).isPresent());
    return lacked || known.size() == tasks.size()
        ? known.stream().max(Comparator.naturalOrder())
        : Optional.empty();
  }

  private static Optional<Long> mebibytes(Measurement task) {
    Optional<Long> peak = task.usage().peakMemory().map(Memory::toMebibytes);
    Optional<Long> limit = task.memoryLimit().map(Memory::toMebibytes);
    if (task.ranOutOf(FailureCause.MEMORY)) {
      return doubled(peak, limit).map(Suggestion::roundMebibytes);
    }
    if (task.lacked(FailureCause.MEMORY)) {
      return peak.map(Suggestion::plusAQuarter); // A heap only grows by it.
    }
    return peak.filter(any -> task.didAllItsWork() && task.isWellSampled())
        .flatMap(
            used ->
                switch (task.heap()) {
                  case NONE -> Optional.of(within(limit, used, Suggestion::plusAQuarter));
                  case WHOLE, UNKNOWN -> Optional.of(within(limit, used, Suggestion::forAHeap));
                  case DIVIDED -> limit;
                });
  }

  private static long plusAQuarter(long peak) {
    return roundMebibytes(peak + ceil(peak, 4) / 4);
  }

  /**
   * A request of which start-java.sh makes a heap of the peak and a half. The serial collector,
   * which a JVM with one CPU takes, has room for lasting objects in only two thirds of its heap.
   */
  private static long forAHeap(long peak) {
    return roundMebibytes(Math.max(2 * peak, peak + ceil(peak, 2) / 2 + BESIDE_A_SMALL_HEAP));
  }

  private static Optional<Long> seconds(Measurement task) {
    Optional<Long> elapsed = task.usage().elapsed().map(Duration::toSeconds);
    Optional<Long> limit = task.timeLimit().map(Duration::toSeconds);
    if (task.ranOutOf(FailureCause.TIME)) {
      // A job is stopped a little after its limit, so the time that it ran only stands in.
      return limit.or(() -> elapsed).map(some -> roundSeconds(Math.max(1, 2 * some)));
    }
    return elapsed
        .filter(any -> task.didAllItsWork())
        .map(used -> within(limit, used, some -> roundSeconds(some + Math.max(MINUTE, some / 2))));
  }

  private static Optional<Long> doubled(Optional<Long> used, Optional<Long> limit) {
    return Stream.concat(used.stream(), limit.stream())
        .max(Comparator.naturalOrder())
        .map(most -> 2 * most);
  }

  /** A request that was enough is not raised: it may be the most that the queue allows. */
  private static long within(Optional<Long> limit, long used, LongUnaryOperator withHeadroom) {
    long roomy = withHeadroom.applyAsLong(used);
    return limit.filter(given -> used <= given && given < roomy).orElse(roomy);
  }

  /** Gives 64M, 128M, 192M and so on, then 1G, 1280M, 1536M, 1792M, 2G, 2560M. */
  private static long roundMebibytes(long mebibytes) {
    return ceil(mebibytes, Math.max(LEAST_MEBIBYTES, Long.highestOneBit(mebibytes) / 4));
  }

  private static long roundSeconds(long seconds) {
    if (seconds <= 10 * MINUTE) {
      return ceil(seconds, MINUTE);
    }
    return ceil(seconds, seconds <= HOUR ? 5 * MINUTE : seconds <= 4 * HOUR ? 15 * MINUTE : HOUR);
  }

  private static long ceil(long amount, long step) {
    return (amount + step - 1) / step * step;
  }
}
