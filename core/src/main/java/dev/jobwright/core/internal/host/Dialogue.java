package dev.jobwright.core.internal.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** This side of a call whose input and output are too large to hold. */
@FunctionalInterface
public interface Dialogue {
  /**
   * Runs once the call's code has started, at most once, on a thread of its own. The code's input
   * ends when this returns.
   *
   * @throws IOException if the other side broke off; the reply then says why. Any other exception
   *     is thrown to the call's caller
   */
  void talk(Peer peer) throws IOException;

  /** The call's code. Whatever is read or written starts the timeout again. */
  interface Peer {
    /** What the code prints. The dialogue must know where that ends, and read no further. */
    InputStream output();

    /** What the code reads. */
    OutputStream input();

    /** Makes the timeout longer, since the code is about to go through these files silently. */
    void allowTimeFor(long bytes, int files);
  }
}
