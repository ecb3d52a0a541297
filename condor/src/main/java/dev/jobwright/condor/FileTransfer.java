package dev.jobwright.condor;

/** Whether HTCondor moves a job's files, or relies on a shared file system. */
public enum FileTransfer {
  /** The job runs in a scratch directory of the node, and sees only the files that it declares. */
  ALWAYS,
  /** As {@link #ALWAYS} on nodes that do not share the file system, and else as {@link #NEVER}. */
  IF_NEEDED,
  /** The job runs in its own directory, and only on nodes that share the file system. */
  NEVER
}
