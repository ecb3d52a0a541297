package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.Optional;

/**
 * The variables from which a container learns which GPUs are the job's.
 *
 * @param jobId is set within a job, where a task that is told of no GPU must get none
 * @param ofJob holds the numbers on the node of the job's GPUs, for its script
 * @param ofStep holds those of a task that a launcher has started
 * @param finder runs on the container's node before those are read
 */
public record GpuVariables(
    String jobId, String ofJob, String ofStep, Optional<ShellFunction> finder) {
  /** Those of an allocation that the script may be run in, if its target has none of its own. */
  public static final GpuVariables ENCLOSING =
      new GpuVariables(
          KnownSchedulers.fact("enclosing.job-id"),
          KnownSchedulers.fact("enclosing.job-gpus"),
          KnownSchedulers.fact("enclosing.step-gpus"));

  /** Variables that the scheduler sets itself. */
  public GpuVariables(String jobId, String ofJob, String ofStep) {
    this(jobId, ofJob, ofStep, Optional.empty());
  }

  /** The command of a container with GPUs, with the line that calls the finder. */
  public Command found(Command command) {
    return finder
        .map(find -> command.plusTaskSetup(List.of(find.name())).plusHelpers(List.of(find)))
        .orElse(command);
  }
}
