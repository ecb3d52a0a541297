package dev.jobwright.sdk;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.util.Spelling;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a file can be rendered to. {@code toString()} gives the name on the command line. More may
 * be added.
 */
public enum Target {
  /** A script for {@code sbatch}. */
  SLURM,
  /** One {@code salloc} command line. */
  SALLOC,
  /** One {@code srun --pty} command line. */
  SRUN,
  /** A script that needs only bash. */
  SHELL,
  /** An HTCondor submit file, or a DAG for a workflow. */
  CONDOR,
  /** A Dockerfile, for an image. */
  DOCKERFILE,
  /** An Apptainer definition file, for an image. */
  APPTAINER,
  /** A Mermaid flowchart, for a workflow. */
  MERMAID,
  /** A script for Grid Engine's {@code qsub}. */
  GRIDENGINE,
  /** A script for the {@code qsub} of PBS Professional or OpenPBS. */
  PBS;

  /** The target of the scheduler that a site names; empty if it names none. */
  public static Optional<Target> of(Site site) {
    return Services.schedulers().stream()
        .filter(scheduler -> site.scheduler().filter(scheduler.id()::equals).isPresent())
        .flatMap(
            scheduler ->
                Stream.of(values())
                    .filter(target -> scheduler.workflowTargets().containsKey(target.toString())))
        .findFirst();
  }

  @Override
  public String toString() {
    return Spelling.of(name());
  }
}
