package dev.jobwright.core.internal.check;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.DefaultsMerge;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What is particular to one scheduler, and so is lost when its job goes to another. */
public interface Portability {
  /** That of a target with no scheduler. */
  Portability NONE = new Portability() {};

  /** Its variables and commands; empty where jobs run without a scheduler's help. */
  default Optional<Vocabulary> vocabulary() {
    return Optional.empty();
  }

  /** The extensions of a job or step that it reads. */
  default Set<Class<?>> extensions() {
    return Set.of();
  }

  /**
   * A warning for each of its settings in this job, which has one of its extensions.
   *
   * @param target the name of the scheduler that the job goes to
   */
  default List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    return List.of();
  }

  /**
   * Gives a job those of its own options in a site's defaults that the job lacks, and closes each
   * key for which the job has an option in the scheduler's own spelling.
   */
  default void mergeDefaults(
      JobSpec job, JobSpec defaults, JobSpec.Builder merged, DefaultsMerge merge) {}
}
