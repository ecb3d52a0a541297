package dev.jobwright.core.internal.check;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks how a job that has rows selects and reads them. */
final class RowChecks {
  private static final Pattern VARIABLE = Pattern.compile("(?<!\\\\)\\$\\{?(\\w++)(?!\\.\\w+})");

  private RowChecks() {}

  static void check(JobSpec job, Report report) {
    ArraySpec array = Jobs.array(job).orElseThrow();
    if (array.highestIndex() >= job.rows().size()) {
      report.error(
          CoreCode.CONFLICT,
          "array",
          "the array goes beyond the last row",
          "use indices from 0 to "
              + (job.rows().size() - 1)
              + ", or leave the array out to run all rows");
    }
    checkThrottle(array, job.rows().size(), report);
    for (int i = 0; i < job.steps().size(); i++) {
      checkShellCode(Jobs.stepField(i) + "shell", job.steps().get(i), job, report);
    }
  }

  /** A range that was written only for its throttle goes stale when the table grows. */
  private static void checkThrottle(ArraySpec array, int rows, Report report) {
    int selected = array.highestIndex() + 1;
    if (array.throttle().isPresent() && selected < rows && array.indices().count() == selected) {
      report.note(
          CoreCode.IGNORED,
          "array",
          "only the first " + selected + " of " + rows + " rows run",
          "to run all, write 0-" + (rows - 1) + "%" + array.throttle().getAsInt());
    }
  }

  /** A column is no variable, so bash would silently read {@code $id} as empty. */
  private static void checkShellCode(String field, Step step, JobSpec job, Report report) {
    String code = step.shellCode().orElse("");
    Set<String> columns = job.rows().get(0).keySet();
    List<String> read =
        VARIABLE
            .matcher(code)
            .results()
            .map(found -> found.group(1))
            .filter(columns::contains)
            .filter(name -> !step.env().containsKey(name) && !job.env().containsKey(name))
            .distinct()
            .toList();
    for (String name : read) {
      if (!maySet(name, code, job)) {
        report.warning(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "$" + name + " is a variable, and does not hold the column " + name,
            "set it with env: {" + name + ": \"" + Word.row(name) + "\"}");
      }
    }
  }

  private static boolean maySet(String name, String code, JobSpec job) {
    String all =
        Stream.concat(Stream.of(code), JobWords.of(job).stream().map(Word::toString))
            .collect(Collectors.joining("\n"));
    return all.contains(Word.row(name).toString())
        || Pattern.compile("\\b%1$s=|\\b(for|read)\\b[^;$\\n]{0,200} %1$s\\b".formatted(name))
            .matcher(all)
            .find();
  }
}
