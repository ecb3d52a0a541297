package dev.jobwright.core.internal.transfer;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * The checksum of POSIX {@code cksum}, which every host has and which keeps up with a network. It
 * is {@link CRC32} with the bits of each byte mirrored, so the JVM's fast code can do the work.
 */
final class Cksum {
  private final CRC32 crc = new CRC32();
  private final ByteBuffer mirrored = ByteBuffer.allocate(1 << 13);
  private long length;

  Cksum() {
    // These bytes clear the register, which CRC32 starts with all bits set.
    crc.update(new byte[] {-1, -1, -1, -1});
  }

  void update(byte[] bytes, int count) {
    length += count;
    for (int at = 0; at < count; at += mirrored.capacity()) {
      int piece = Math.min(mirrored.capacity(), count - at);
      mirrored.put(0, bytes, at, piece);
      for (int i = 0; i < piece; i += Long.BYTES) {
        mirrored.putLong(i, Long.reverseBytes(Long.reverse(mirrored.getLong(i))));
      }
      crc.update(mirrored.array(), 0, piece);
    }
  }

  /** Ends the sum, and gives what {@code cksum} prints for its standard input. */
  String finish() {
    for (long rest = length; rest != 0; rest >>>= Byte.SIZE) {
      crc.update(Integer.reverse((int) rest) >>> (Integer.SIZE - Byte.SIZE));
    }
    return Integer.toUnsignedString(Integer.reverse((int) crc.getValue())) + " " + length;
  }
}
