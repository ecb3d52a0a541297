package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What must happen to other jobs before this one starts.
 *
 * <pre>{@code
 * Dependency.afterOk("41", "42").and(Dependency.singleton())
 * }</pre>
 */
@AutoValue
public abstract class Dependency {
  private static final String JOB = "\\d+(_(\\d+|\\*))?";
  private static final Pattern CONDITION =
      Pattern.compile(
          "singleton|after(:"
              + JOB
              + "(\\+\\d+)?)++|after(any|ok|notok|corr|burstbuffer)(:"
              + JOB
              + ")++");

  Dependency() {}

  abstract String text();

  /** After these jobs have started, or been cancelled. */
  public static Dependency afterStart(String... jobIds) {
    return of("after", jobIds);
  }

  /** After these jobs have started, or been cancelled. */
  public static Dependency afterStart(JobId first, JobId... more) {
    return afterStart(numbers(first, more));
  }

  /** After these jobs have succeeded. */
  public static Dependency afterOk(String... jobIds) {
    return of("afterok", jobIds);
  }

  /** After these jobs have succeeded. */
  public static Dependency afterOk(JobId first, JobId... more) {
    return afterOk(numbers(first, more));
  }

  /** After these jobs have failed. */
  public static Dependency afterNotOk(String... jobIds) {
    return of("afternotok", jobIds);
  }

  /** After these jobs have failed. */
  public static Dependency afterNotOk(JobId first, JobId... more) {
    return afterNotOk(numbers(first, more));
  }

  /** After these jobs have ended, in whatever way. */
  public static Dependency afterAny(String... jobIds) {
    return of("afterany", jobIds);
  }

  /** After these jobs have ended, in whatever way. */
  public static Dependency afterAny(JobId first, JobId... more) {
    return afterAny(numbers(first, more));
  }

  /** Each task of this array after the task with the same index in those has succeeded. */
  public static Dependency afterCorresponding(String... arrayIds) {
    return of("aftercorr", arrayIds);
  }

  /** Each task of this array after the task with the same index in those has succeeded. */
  public static Dependency afterCorresponding(JobId first, JobId... more) {
    return afterCorresponding(numbers(first, more));
  }

  /** After every earlier job of the same name and user has ended. */
  public static Dependency singleton() {
    return parse("singleton");
  }

  /**
   * Reads Slurm's own syntax, such as {@code afterok:41:42,singleton}.
   *
   * @throws RefusedException if it is not that
   */
  public static Dependency parse(String text) {
    String list = text.strip().toLowerCase(Locale.ROOT);
    if (list.contains(",") && list.contains("?")) {
      throw Require.invalid(
          "slurm.dependency",
          "Slurm cannot mix \"and\" (,) with \"or\" (?)",
          "use only one of them");
    }
    for (String condition : list.split("[,?]", -1)) {
      if (!CONDITION.matcher(condition).matches()) {
        throw Require.invalid(
            "slurm.dependency",
            Report.quote(condition) + " is not a condition on job ids",
            "write afterok:41:42; there are also after, afterany, afternotok, aftercorr and"
                + " singleton");
      }
    }
    return new AutoValue_Dependency(list);
  }

  /** Both this and the other. Cannot be mixed with {@link #or}. */
  public final Dependency and(Dependency other) {
    return parse(text() + "," + other.text());
  }

  /** This or the other. Cannot be mixed with {@link #and}. */
  public final Dependency or(Dependency other) {
    return parse(text() + "?" + other.text());
  }

  /** Slurm's own syntax. */
  @Override
  public final String toString() {
    return text();
  }

  private static Dependency of(String type, String... jobIds) {
    return parse(type + ":" + String.join(":", jobIds));
  }

  private static String[] numbers(JobId first, JobId... more) {
    return Stream.concat(Stream.of(first), Stream.of(more))
        .flatMap(id -> SlurmId.of(id).arguments().stream())
        .toArray(String[]::new);
  }
}
