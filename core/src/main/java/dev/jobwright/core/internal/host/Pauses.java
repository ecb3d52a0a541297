package dev.jobwright.core.internal.host;

import java.time.Duration;

/** The pause between two status queries, which grows from the shortest to the longest. */
public record Pauses(Duration shortest, Duration longest) {
  /** What a cluster's controller can bear. */
  public static final Pauses CLUSTER = new Pauses(Duration.ofSeconds(1), Duration.ofSeconds(30));

  private static final double GROWTH = 1.2;

  public Duration after(Duration pause) {
    return Duration.ofNanos(Math.min(longest.toNanos(), (long) (pause.toNanos() * GROWTH)));
  }
}
