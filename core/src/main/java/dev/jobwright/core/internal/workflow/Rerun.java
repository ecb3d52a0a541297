package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.Jobs;
import java.util.Optional;

/**
 * Marks an array of a resumed run, which may have only some of its tasks. Such arrays can be paired
 * though their indices differ: a task does not wait for a parent that has no task of its index.
 *
 * @param whole the array as it was first submitted
 * @param paired whether it was paired then, so that its tasks stay independent of each other
 */
public record Rerun(ArraySpec whole, boolean paired) implements JobSpec.Extension {
  public static Optional<Rerun> of(JobSpec job) {
    return job.extension(Rerun.class);
  }

  /** The job's array as it was first submitted. */
  public static Optional<ArraySpec> wholeArray(JobSpec job) {
    return of(job).map(Rerun::whole).or(() -> Jobs.array(job));
  }

  /** Whether some of the job's tasks do not run again. */
  public static boolean isPartial(JobSpec job) {
    return of(job)
        .filter(
            rerun ->
                rerun.whole.indices().count() != Jobs.array(job).orElseThrow().indices().count())
        .isPresent();
  }
}
