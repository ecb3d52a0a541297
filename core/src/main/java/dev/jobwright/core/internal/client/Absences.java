package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Withholds a final state that follows only from a job's absence, until answers have agreed on it
 * over some time. A scheduler that is starting, or a wrapper around it, may answer with nothing.
 */
public final class Absences {
  public static final int ANSWERS = 3;

  /** A job that this JVM has queued cannot be forgotten so soon. */
  private static final Duration TOO_NEW = Duration.ofMinutes(1);

  private record Streak(int answers, long since) {}

  private final Duration span;
  private final Map<JobId, Streak> streaks = new HashMap<>();

  /** The span is the least time between the first answer and the last. */
  public Absences(Duration span) {
    this.span = span;
  }

  /** The status, or an unknown one in its place. Call it once for each answer. */
  public JobStatus weigh(JobStatus status, JobControl control, RunIndex index) {
    JobId id = status.id();
    if (!restsOnAbsence(status, control)) {
      streaks.remove(id);
      return status;
    }
    Streak streak =
        streaks.merge(
            id,
            new Streak(1, System.nanoTime()),
            (old, one) -> new Streak(old.answers() + 1, old.since()));
    boolean believed =
        streak.answers() >= ANSWERS
            && System.nanoTime() - streak.since() >= span.toNanos()
            && index
                .queuedAgo(control.handle(id))
                .filter(ago -> ago.compareTo(TOO_NEW) < 0)
                .isEmpty();
    if (believed) {
      streaks.remove(id);
      return status;
    }
    return JobStatus.builder(id, JobState.UNKNOWN)
        .reason("the scheduler does not list it at present")
        .build();
  }

  public boolean isInDoubt(JobId id) {
    return streaks.containsKey(id);
  }

  private static boolean restsOnAbsence(JobStatus status, JobControl control) {
    return status.isFinal()
        && (control.restsOnAbsence(status)
            || status.tasks().values().stream().anyMatch(control::restsOnAbsence));
  }
}
