package dev.jobwright.core.internal.client;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Helpers for ids and statuses that all schedulers' clients share. */
public final class Statuses {
  private static final int SIGNAL_OFFSET = 128;
  private static final int HIGHEST_SIGNAL = 64;

  /** The state of an array is the first of these that any task has. */
  private static final List<JobState> PRECEDENCE =
      List.of(
          JobState.HELD,
          JobState.RUNNING,
          JobState.UNKNOWN,
          JobState.PENDING,
          JobState.FAILED,
          JobState.TIMED_OUT,
          JobState.CANCELLED,
          JobState.SKIPPED,
          JobState.LOST,
          JobState.SUCCEEDED);

  private static final Set<JobState> HAVE_RUN =
      Set.of(JobState.SUCCEEDED, JobState.FAILED, JobState.TIMED_OUT);

  private Statuses() {}

  /** Matches an id's value; throws for an id of another scheduler or form. */
  public static Matcher match(JobId id, String scheduler, Pattern form, String example) {
    Matcher value = form.matcher(id.value());
    if (!id.scheduler().equals(scheduler) || !value.matches()) {
      throw Require.invalid(
          "id",
          Report.quote(id) + " is not the id of a " + scheduler + " job",
          "write it as it was given at submission, such as " + scheduler + ":" + example);
    }
    return value;
  }

  /** Sets an exit code, and for 128 + N also the signal N, as bash reports it. */
  public static JobStatus.Builder exited(JobStatus.Builder status, int code) {
    if (code > SIGNAL_OFFSET && code <= SIGNAL_OFFSET + HIGHEST_SIGNAL) {
      status.signal(code - SIGNAL_OFFSET);
    }
    return status.exitCode(code);
  }

  /**
   * An array's status, with the details of the first task that has the array's state. Once a task
   * has run, the array is running even while all the others wait.
   */
  public static JobStatus ofArray(JobId id, Map<Integer, JobStatus> tasks) {
    Map<Integer, JobStatus> sorted = new TreeMap<>(tasks);
    Map.Entry<Integer, JobStatus> deciding =
        Collections.min(
            sorted.entrySet(),
            Comparator.comparingInt(task -> PRECEDENCE.indexOf(task.getValue().state())));
    JobStatus task = deciding.getValue();
    String counts = counts(sorted.values());
    boolean begun =
        task.state() == JobState.PENDING
            && sorted.values().stream().anyMatch(other -> HAVE_RUN.contains(other.state()));
    return task.toBuilder()
        .id(id)
        .state(begun ? JobState.RUNNING : task.state())
        .reason(
            counts
                + task.reason().map(why -> "; task " + deciding.getKey() + ": " + why).orElse(""))
        .tasks(sorted)
        .steps(List.of())
        .build();
  }

  /** A heterogeneous job's status, derived from its components as an array's is from its tasks. */
  public static JobStatus ofComponents(JobId id, List<JobStatus> components) {
    return Collections.min(
            components, Comparator.comparingInt(part -> PRECEDENCE.indexOf(part.state())))
        .toBuilder()
        .id(id)
        .steps(components)
        .build();
  }

  private static String counts(Collection<JobStatus> statuses) {
    Map<JobState, Integer> counts = new TreeMap<>();
    statuses.forEach(status -> counts.merge(status.state(), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }
}
