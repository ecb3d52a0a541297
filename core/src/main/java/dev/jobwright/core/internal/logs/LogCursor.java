package dev.jobwright.core.internal.logs;

import java.util.zip.CRC32;

/**
 * How far one log has been read.
 *
 * @param check a checksum of the first and the last {@link #WINDOW} bytes before the offset. It
 *     tells a log that has grown from one that was written anew, whatever their sizes
 * @param stamp what read_new_logs.sh made of the file's size and time when it was read to its end;
 *     else 0. A file with the same stamp need not be read
 * @param isWithinCharacter whether the file then ended with part of a character, which is held back
 */
record LogCursor(long offset, long check, long stamp, boolean isWithinCharacter) {
  static final int WINDOW = 1024;
  static final LogCursor START = new LogCursor(0, 0, 0, false);

  /** Where reading begins, after the first {@link #headBytes} of the file. */
  long readFrom() {
    return headBytes() == 0 ? 0 : offset - WINDOW;
  }

  int headBytes() {
    return offset > 2 * WINDOW ? WINDOW : 0;
  }

  /** How many of the bytes that are read lie before the offset. */
  int knownBytes() {
    return (int) Math.min(offset, 2 * WINDOW);
  }

  /** Whether these bytes begin with those that were read before. */
  boolean fits(byte[] read) {
    return read.length >= knownBytes() && checksum(read, knownBytes()) == check;
  }

  /** The cursor after the first so many of the bytes that were read. */
  LogCursor after(byte[] read, int end, long newStamp) {
    return new LogCursor(
        offset + end - knownBytes(), checksum(read, end), newStamp, end < read.length);
  }

  /** Where the last whole character of UTF-8 ends. Bytes that can begin none count as whole. */
  static int endOfCharacters(byte[] bytes, int from) {
    for (int at = bytes.length - 1; at >= Math.max(from, bytes.length - 3); at--) {
      int lead = bytes[at] & 0xff;
      if (lead >= 0xc0) {
        int length = lead >= 0xf8 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
        return at + length > bytes.length ? at : bytes.length;
      }
      if (lead < 0x80) {
        break;
      }
    }
    return bytes.length;
  }

  private static long checksum(byte[] bytes, int end) {
    int window = Math.min(WINDOW, end);
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, window);
    crc.update(bytes, end - window, window);
    return crc.getValue();
  }
}
