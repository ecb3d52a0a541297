package dev.jobwright.core.run;

/** Receives the progress of an upload or download. */
@FunctionalInterface
public interface TransferListener {
  /**
   * Called at the start and after each piece, on a thread of the transfer, which waits for it. An
   * exception that it throws cancels the transfer, and is thrown to the transfer's caller.
   *
   * @param bytes the bytes copied so far
   * @param total the size of all the files, in bytes
   */
  void progress(long bytes, long total);
}
