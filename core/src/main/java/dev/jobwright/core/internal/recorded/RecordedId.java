package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.NumberRanges;
import dev.jobwright.core.run.JobId;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of an id: a job or array {@code 42}, its task of index 3 {@code 42_3}, or an array that
 * was queued as several jobs, {@code 42-44,47}. The records tell which tasks each has.
 */
public record RecordedId(String scheduler, List<String> numbers, OptionalInt index) {
  private static final int MOST_PARTS = 10_000;

  /** Only a single number takes an index. */
  private static final Pattern FORM = Pattern.compile("(\\d++)_(\\d{1,9})|(\\d[\\d,-]*+)");

  /** Throws {@code RefusedException} for an id of another scheduler or form. */
  public static RecordedId of(String scheduler, JobId id) {
    Matcher parts = Statuses.match(id, scheduler, FORM, "42");
    boolean isTask = parts.group(1) != null;
    List<String> numbers =
        NumberRanges.parse(parts.group(isTask ? 1 : 3), MOST_PARTS)
            .orElseThrow(
                () ->
                    Require.invalid(
                        "id",
                        Report.quote(id) + " is not the id of a " + scheduler + " job",
                        "write it as it was given at submission, such as " + scheduler + ":42"));
    return new RecordedId(
        scheduler,
        numbers,
        isTask ? OptionalInt.of(Integer.parseInt(parts.group(2))) : OptionalInt.empty());
  }

  static JobId ofTask(String scheduler, String number, OptionalInt index) {
    return JobId.of(scheduler, index.isPresent() ? number + "_" + index.getAsInt() : number);
  }
}
