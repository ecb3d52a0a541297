package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.internal.runs.RunIndex;
import java.time.Duration;
import java.util.Optional;

/** What the records of runs say of Slurm's jobs. */
public record Origins(RunIndex index) {
  /** A run has the login host's time, and a job the controller's. MUNGE bears this difference. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  /** Whether a recorded run has queued a job of this number. */
  public boolean has(SlurmId id) {
    return origin(id).isPresent();
  }

  /** Seconds since the epoch. A job of this number that was submitted earlier is another one. */
  public long notBefore(SlurmId id) {
    return origin(id).map(run -> run.created().minus(CLOCK_SKEW).getEpochSecond()).orElse(0L);
  }

  private Optional<RunIndex.Origin> origin(SlurmId id) {
    return index.originOf(id.handle());
  }
}
