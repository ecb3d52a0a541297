package dev.jobwright.core.run;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * Names a submitted job. {@code toString()}, such as {@code slurm:42}, can be stored, and {@link
 * #parse parsed} by another process that reaches the same scheduler.
 */
@AutoValue
public abstract class JobId implements Comparable<JobId> {
  private static final Pattern SCHEDULER = Pattern.compile("[a-z][a-z0-9-]*");
  private static final Pattern VALUE = Pattern.compile("[^\\s\\p{Cntrl}]+");

  JobId() {}

  /** The kind of scheduler, such as {@code local} or {@code slurm}. */
  public abstract String scheduler();

  /** The scheduler's own id for the job. */
  public abstract String value();

  /** The id of these two parts. */
  public static JobId of(String scheduler, String value) {
    if (!SCHEDULER.matcher(scheduler).matches() || !VALUE.matcher(value).matches()) {
      throw notAnId(scheduler + ":" + value);
    }
    return new AutoValue_JobId(scheduler, value);
  }

  /**
   * Reads what {@code toString()} wrote.
   *
   * @throws RefusedException for anything else
   */
  public static JobId parse(String text) {
    String id = text.strip();
    int colon = id.indexOf(':');
    if (colon < 0) {
      throw notAnId(text);
    }
    return of(id.substring(0, colon), id.substring(colon + 1));
  }

  /** Orders by scheduler, then shorter values first, so that {@code 9} comes before {@code 10}. */
  @Override
  public final int compareTo(JobId other) {
    return Comparator.comparing(JobId::scheduler)
        .thenComparingInt(id -> id.value().length())
        .thenComparing(JobId::value)
        .compare(this, other);
  }

  @Override
  public final String toString() {
    return scheduler() + ":" + value();
  }

  private static RefusedException notAnId(String text) {
    return Require.invalid(
        "id",
        Report.quote(text) + " is not a job id",
        "write it as it was given at submission, such as slurm:42 or local:7");
  }
}
