package dev.jobwright.core.internal.spi;

/** How a rank finds the other ranks. */
public enum PmiChannel {
  /** The task is not a single rank of an MPI program. */
  NONE,
  /** Through a PMIx server, which checks the rank's user id. */
  PMIX,
  /** Through the inherited file descriptor {@code PMI_FD}. */
  SOCKET
}
