package dev.jobwright.core.internal.batch;

import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.report.Report;
import java.util.Optional;

/**
 * How a batch scheduler runs an array that is beyond its limits, in parts.
 *
 * @param <R> what its dialect makes of a job
 */
public interface ArrayDialect<R extends BatchRequest> {
  /** The limits where this job will run, if its site states them. */
  Optional<ArrayLimits> limits(R request);

  /** The request for one part. Reports why the job cannot run in parts. */
  R request(R whole, ArrayPart part, Report report);

  /** POSIX shell code that gives a task of this part the index and id of the whole array. */
  String firstLines(ArrayPart part);

  /** POSIX shell code that gives the tasks which run again the size of their whole array. */
  default Optional<String> linesOfRerun(R request) {
    return Optional.empty();
  }

  /**
   * The call that queues a part after the first.
   *
   * @param command that call as it would be for any job
   * @param firstId shell code for the first part's id, for use inside double quotes
   */
  String laterPart(R part, String command, String firstId);

  /** What follows the numbers of its parts in the array's id. */
  String idSuffix(R whole, int blockSize);

  /** A job that does nothing, and that the cluster takes if it takes a task of this array. */
  BatchScript.Part<R> emptyJob(R whole);
}
