package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.run.TransferListener;

/** Counts the bytes of one transfer for its listener. */
final class Progress {
  private final TransferListener listener;
  private final long total;
  private long bytes;

  Progress(TransferListener listener, long total) {
    this.listener = listener;
    this.total = total;
    listener.progress(0, total);
  }

  void add(int count) {
    bytes += count;
    // A file on the host may have grown since it was measured.
    listener.progress(bytes, Math.max(bytes, total));
  }
}
