package dev.jobwright.core.internal.spi;

import dev.jobwright.core.internal.check.KnownSchedulers;

/**
 * The variables from which a container learns which GPUs are the job's.
 *
 * @param jobId is set within a job, where a task that is told of no GPU must get none
 * @param ofJob holds the numbers on the node of the job's GPUs, for its script
 * @param ofStep holds those of a task that a launcher has started
 */
public record GpuVariables(String jobId, String ofJob, String ofStep) {
  /** Those of an allocation that the script may be run in, if its target has none of its own. */
  public static final GpuVariables ENCLOSING =
      new GpuVariables(
          KnownSchedulers.fact("enclosing.job-id"),
          KnownSchedulers.fact("enclosing.job-gpus"),
          KnownSchedulers.fact("enclosing.step-gpus"));
}
