package dev.jobwright.core.internal.batch;

import dev.jobwright.core.JobSpec;
import java.util.List;

/** What one job asks of a batch scheduler. Each dialect has its own kind. */
public interface BatchRequest {
  /** The job, fitted to the site. */
  JobSpec job();

  /** Lines that run before all else in the script. */
  default List<String> firstLines() {
    return List.of();
  }

  /**
   * Whether a job's whole script, in any language, needs the {@link #firstLines} too. It is then
   * started by a bash script that has them.
   */
  default boolean wrapsScript() {
    return false;
  }
}
