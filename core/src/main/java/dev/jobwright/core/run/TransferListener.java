package dev.jobwright.core.run;

/** Hears how far an upload or download has come. */
@FunctionalInterface
public interface TransferListener {
  /**
   * Called at the start and after each piece, on a thread of the transfer, which waits for it. An
   * exception that it throws cancels the transfer, and is thrown to the transfer's caller.
   *
   * @param bytes how much of the files' content has been copied
   * @param total the size of all the files
   */
  void progress(long bytes, long total);
}
