package dev.jobwright.sdk;

import dev.jobwright.core.internal.util.Spelling;

/** What a file can be rendered to. {@code toString()} gives the name on the command line. */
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
  MERMAID;

  @Override
  public String toString() {
    return Spelling.of(name());
  }
}
