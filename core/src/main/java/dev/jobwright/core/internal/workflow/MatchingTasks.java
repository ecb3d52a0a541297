package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks that two jobs which are joined by {@code each} have the same tasks. */
final class MatchingTasks {
  private MatchingTasks() {}

  static void check(JobSpec job, JobSpec parent, String field, Report report) {
    if (Rerun.of(job).isPresent() && Rerun.of(parent).isPresent()) {
      return; // They matched when they were first submitted.
    }
    Optional<ArraySpec> own = Jobs.array(job);
    Optional<ArraySpec> other = Jobs.array(parent);
    if (own.isEmpty() || other.isEmpty()) {
      report.error(
          CoreCode.CONFLICT,
          field,
          "\"each\" pairs the tasks of two jobs, but "
              + Report.quote((own.isEmpty() ? job : parent).name())
              + " has neither rows nor an array",
          "give both the same rows or array, or remove \"each\"");
      return;
    }
    int[] indices = own.get().indices().toArray();
    if (!Arrays.equals(indices, other.get().indices().toArray())) {
      report.error(
          CoreCode.CONFLICT,
          field,
          "\"each\" pairs tasks by index, but this job has "
              + own.get()
              + " and "
              + Report.quote(parent.name())
              + " has "
              + other.get(),
          "give both the same rows or array, or remove \"each\"");
    } else if (!job.rows().isEmpty() && !parent.rows().isEmpty()) {
      checkRows(job, parent, indices, field, report);
    }
  }

  /**
   * Tables may differ in a column, as when each names its own input. They are taken to be about
   * different things if the columns that agree do not tell the rows apart, or if one is in another
   * order.
   */
  private static void checkRows(
      JobSpec job, JobSpec parent, int[] indices, String field, Report report) {
    int size = Math.min(job.rows().size(), parent.rows().size());
    int[] rows = IntStream.of(indices).filter(index -> index < size).toArray();
    List<String> shared =
        job.rows().get(0).keySet().stream().filter(parent.rows().get(0)::containsKey).toList();
    List<String> agreeing =
        shared.stream()
            .filter(name -> cells(job, name, rows).equals(cells(parent, name, rows)))
            .toList();
    boolean identified =
        !agreeing.isEmpty()
            && IntStream.of(rows)
                    .mapToObj(row -> agreeing.stream().map(job.rows().get(row)::get).toList())
                    .distinct()
                    .count()
                == rows.length;
    for (String column : shared) {
      List<String> own = cells(job, column, rows);
      List<String> other = cells(parent, column, rows);
      if (!own.equals(other) && (!identified || sorted(own).equals(sorted(other)))) {
        int at = Arrays.mismatch(own.toArray(), other.toArray());
        report.error(
            CoreCode.CONFLICT,
            field,
            "\"each\" pairs rows by position, but task "
                + rows[at]
                + " has "
                + column
                + " "
                + Report.quote(own.get(at))
                + " here and "
                + Report.quote(other.get(at))
                + " in "
                + Report.quote(parent.name()),
            "give both the same rows in the same order, or rename the column if it means something"
                + " else");
        return;
      }
    }
  }

  private static List<String> cells(JobSpec job, String column, int[] rows) {
    List<Map<String, String>> all = job.rows();
    return IntStream.of(rows).mapToObj(row -> all.get(row).getOrDefault(column, "")).toList();
  }

  private static List<String> sorted(List<String> cells) {
    return cells.stream().sorted().toList();
  }
}
