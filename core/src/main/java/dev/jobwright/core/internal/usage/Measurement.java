package dev.jobwright.core.internal.usage;

import dev.jobwright.core.Memory;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.util.Optional;

/**
 * What a scheduler knows of one job or task, with what a suggestion needs beside its usage.
 *
 * @param isComplete whether the figures cover all its work: it succeeded, and in one start
 * @param isWellSampled whether its memory was measured often enough to base a request on
 * @param memoryLimit what it was given on a node
 */
public record Measurement(
    Usage usage,
    boolean isComplete,
    boolean isWellSampled,
    Optional<Memory> memoryLimit,
    Optional<Duration> timeLimit,
    JavaHeap heap) {

  /** The longest that a request can name. Anything above it is as good as no limit. */
  static final Duration LONGEST = Duration.ofDays(3650);

  public Measurement {
    timeLimit = timeLimit.filter(limit -> limit.toSeconds() > 0 && limit.compareTo(LONGEST) <= 0);
  }

  /** For a job whose script has not been read. */
  public Measurement(
      Usage usage,
      boolean isComplete,
      boolean isWellSampled,
      Optional<Memory> memoryLimit,
      Optional<Duration> timeLimit) {
    this(usage, isComplete, isWellSampled, memoryLimit, timeLimit, JavaHeap.UNKNOWN);
  }

  /** Figures on which no suggestion can be based. */
  public static Measurement of(Usage usage) {
    return new Measurement(usage, false, false, Optional.empty(), Optional.empty());
  }

  /** For a job of which nothing is known. */
  public static Measurement none(JobId id) {
    return of(Usage.builder(id).build());
  }

  /** The same without CPU time and memory, for a job with {@link DetachedContainers}. */
  public Measurement withoutSamples() {
    Usage.Builder rest = Usage.builder(usage.id()).nodes(usage.nodes());
    usage.submitted().ifPresent(rest::submitted);
    usage.started().ifPresent(rest::started);
    usage.ended().ifPresent(rest::ended);
    usage.elapsed().ifPresent(rest::elapsed);
    usage.cause().ifPresent(rest::cause);
    return new Measurement(rest.build(), isComplete, false, memoryLimit, timeLimit, heap);
  }

  /** The same with what the job's script tells. */
  public Measurement with(JavaHeap known) {
    return new Measurement(usage, isComplete, isWellSampled, memoryLimit, timeLimit, known);
  }

  Measurement with(FailureCause cause) {
    return new Measurement(
        usage.toBuilder().cause(cause).build(),
        isComplete,
        isWellSampled,
        memoryLimit,
        timeLimit,
        heap);
  }

  /** Sampling can only miss a peak, so one above the limit counts however short the job was. */
  public static boolean exceeds(Optional<Memory> peak, Optional<Memory> limit) {
    return peak.flatMap(used -> limit.filter(given -> used.compareTo(given) > 0)).isPresent();
  }

  /** Whether it needed more than it was given, whether or not anything stopped it. */
  boolean lacked(FailureCause resource) {
    return ranOutOf(resource)
        || (resource == FailureCause.MEMORY && exceeds(usage.peakMemory(), memoryLimit));
  }

  boolean ranOutOf(FailureCause resource) {
    return usage.cause().equals(Optional.of(resource));
  }

  /** A step that was killed has not done its work, even if the job went on to succeed. */
  boolean didAllItsWork() {
    return isComplete && usage.cause().isEmpty();
  }
}
