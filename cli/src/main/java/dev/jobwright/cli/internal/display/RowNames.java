package dev.jobwright.cli.internal.display;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Names tasks by their rows.
 *
 * @param source gives, by index, the rows of an array's tasks or of one task, if they are known
 */
public record RowNames(Function<JobStatus, Map<Integer, Map<String, String>>> source) {
  public static final RowNames NONE = new RowNames(job -> Map.of());

  private static final int WIDEST_ROW = 200;
  private static final int MOST_IN_LINE = 10;

  /** For jobs that this process has submitted. */
  public static RowNames of(Map<JobId, JobSpec> jobs) {
    return new RowNames(
        job -> {
          JobSpec spec = jobs.get(job.id());
          Map<Integer, Map<String, String>> rows = new HashMap<>();
          for (int index : job.tasks().keySet()) {
            if (spec != null && index < spec.rows().size()) {
              rows.put(index, spec.rows().get(index));
            }
          }
          return rows;
        });
  }

  /** Such as {@code task 2 (city=Rome)}. */
  static String name(int index, Map<Integer, Map<String, String>> rows) {
    Map<String, String> row = rows.get(index);
    return "task " + index + (row == null ? "" : " (" + cells(row) + ")");
  }

  /** By index, the rows of this array's tasks that failed, or of this one task if it did. */
  Map<Integer, Map<String, String>> ofFailed(JobStatus job) {
    if (job.tasks().isEmpty()) {
      return hasFailed(job) ? source.apply(job) : Map.of();
    }
    Map<Integer, Map<String, String>> rows = new HashMap<>();
    if (job.tasks().values().stream().anyMatch(RowNames::hasFailed)) {
      rows.putAll(source.apply(job));
      rows.keySet().removeIf(index -> !hasFailed(job.tasks().getOrDefault(index, job)));
      rows.keySet().retainAll(job.tasks().keySet());
    }
    return rows;
  }

  /** The job's summary, and then its failed tasks. */
  public String summary(JobStatus job) {
    Map<Integer, Map<String, String>> rows = ofFailed(job);
    List<String> names =
        rows.keySet().stream().sorted().limit(MOST_IN_LINE).map(task -> name(task, rows)).toList();
    return job.summary()
        + (names.isEmpty() ? "" : "; failed: " + String.join(", ", names))
        + (rows.size() > names.size() ? " and " + (rows.size() - names.size()) + " more" : "");
  }

  private static boolean hasFailed(JobStatus task) {
    return task.state() == JobState.FAILED || task.state() == JobState.TIMED_OUT;
  }

  private static String cells(Map<String, String> row) {
    String cells =
        row.entrySet().stream()
            .map(cell -> cell.getKey() + "=" + cell.getValue())
            .collect(Collectors.joining(", "))
            .replaceAll("\\p{Cntrl}", " ");
    return cells.length() > WIDEST_ROW ? cells.substring(0, WIDEST_ROW) + "..." : cells;
  }
}
