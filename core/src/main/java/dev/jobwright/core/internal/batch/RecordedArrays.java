package dev.jobwright.core.internal.batch;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.workflow.Rerun;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;

/**
 * Arrays in parts, where jobs keep records. A part is the same job with fewer indices.
 *
 * @param mostTasks how many tasks of this job go into one array
 * @param narrowed from the whole job's request, that of the job of one part
 */
public record RecordedArrays<R extends BatchRequest>(
    ToIntFunction<R> mostTasks, BiFunction<R, JobSpec, R> narrowed) implements ArrayDialect<R> {
  /** The job, marked so that its tasks can be waited for one by one. */
  static JobSpec paired(JobSpec job) {
    return Rerun.wholeArray(job)
        .map(whole -> job.toBuilder().with(new Rerun(whole, true)).build())
        .orElse(job);
  }

  @Override
  public Optional<ArrayLimits> limits(R request) {
    return Optional.of(new ArrayLimits(Integer.MAX_VALUE, mostTasks.applyAsInt(request)));
  }

  @Override
  public R request(R whole, ArrayPart part, Report report) {
    JobSpec job = whole.job();
    ArraySpec indices =
        ArrayPart.asRanges(part.indices().indices().map(own -> part.offset() + own).toArray());
    OptionalInt throttle = part.indices().throttle();
    JobSpec some =
        job.toBuilder()
            .array(throttle.isPresent() ? indices.withThrottle(throttle.getAsInt()) : indices)
            .with(new Rerun(Rerun.wholeArray(job).orElseThrow(), isPaired(job)))
            .build();
    return narrowed.apply(whole, some);
  }

  @Override
  public String firstLines(ArrayPart part) {
    return "# Part " + (part.number() + 1) + " of the array.";
  }

  @Override
  public String laterPart(R part, String command, String firstId) {
    return command;
  }

  @Override
  public String idSuffix(R whole, int blockSize) {
    return "";
  }

  @Override
  public BatchScript.Part<R> emptyJob(R whole) {
    throw new IllegalStateException("the parts' records tell whether one has failed");
  }

  /** Whether the job's tasks wait for single tasks, or single tasks wait for them. */
  public static boolean isPaired(JobSpec job) {
    return Rerun.of(job).filter(Rerun::paired).isPresent();
  }
}
