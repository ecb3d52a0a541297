package dev.jobwright.core.internal.report;

/** The codes that concern MPI. */
public enum MpiCode implements Code {
  MPI_MISMATCH,
  MPI_GUESS,
  MPI_FALLBACK
}
