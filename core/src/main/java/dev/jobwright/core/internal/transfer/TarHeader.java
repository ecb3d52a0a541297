package dev.jobwright.core.internal.transfer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The block before each member in GNU tar's format. Core has no library for archives. */
final class TarHeader {
  static final int BLOCK = 512;
  static final int LONGEST_NAME = 100;

  static final char FILE = '0';
  static final char LINK = '2';
  static final char FOLDER = '5';

  /** The content of these two is the next member's name or link, which its header cannot hold. */
  static final char LONG_NAME = 'L';

  static final char LONG_LINK = 'K';

  private static final int MODE = 100;
  private static final int SIZE = 124;
  private static final int CHECKSUM = 148;
  private static final int TYPE = 156;
  private static final int LINK_NAME = 157;
  private static final int MAGIC = 257;
  private static final int SHORT_FIELD = 8;
  private static final int SIZE_FIELD = 12;

  /** From 8 GiB on a size is binary, which this first byte says. */
  private static final byte BINARY = (byte) 0x80;

  private static final long LEAST_BINARY_SIZE = 1L << 33;

  private final byte[] block;

  private TarHeader(byte[] block) {
    this.block = block;
  }

  /** Names that are too long are cut. */
  static byte[] encode(char type, byte[] name, int mode, long size, byte[] link) {
    TarHeader header = new TarHeader(new byte[BLOCK]);
    header.put(0, name);
    header.putOctal(MODE, SHORT_FIELD, mode);
    if (size < LEAST_BINARY_SIZE) {
      header.putOctal(SIZE, SIZE_FIELD, size);
    } else {
      ByteBuffer.wrap(header.block).put(SIZE, BINARY).putLong(SIZE + Integer.BYTES, size);
    }
    header.block[TYPE] = (byte) type;
    header.put(LINK_NAME, link);
    header.put(MAGIC, "ustar  ".getBytes(StandardCharsets.US_ASCII));
    header.putOctal(CHECKSUM, SHORT_FIELD, header.sum());
    return header.block;
  }

  static TarHeader decode(byte[] block) throws IOException {
    TarHeader header = new TarHeader(block);
    if (header.octal(CHECKSUM, SHORT_FIELD) != header.sum() || header.size() < 0) {
      throw damaged();
    }
    return header;
  }

  static IOException damaged() {
    return new IOException("the data was damaged on its way");
  }

  /** The zeros that fill the last block of this much content. */
  static int padding(long size) {
    return (int) (-size & (BLOCK - 1));
  }

  char type() {
    return (char) block[TYPE];
  }

  byte[] name() {
    return text(block, 0, LONGEST_NAME);
  }

  byte[] link() {
    return text(block, LINK_NAME, LONGEST_NAME);
  }

  int mode() throws IOException {
    return (int) octal(MODE, SHORT_FIELD);
  }

  long size() throws IOException {
    return block[SIZE] == BINARY
        ? ByteBuffer.wrap(block).getLong(SIZE + Integer.BYTES)
        : octal(SIZE, SIZE_FIELD);
  }

  /** The bytes of a field up to its first NUL. */
  static byte[] text(byte[] bytes, int start, int length) {
    int end = start;
    while (end < start + length && bytes[end] != 0) {
      end++;
    }
    return Arrays.copyOfRange(bytes, start, end);
  }

  private long octal(int start, int length) throws IOException {
    try {
      return Long.parseLong(
          new String(text(block, start, length), StandardCharsets.US_ASCII).strip(), 8);
    } catch (NumberFormatException e) {
      throw damaged();
    }
  }

  private void put(int start, byte[] text) {
    System.arraycopy(text, 0, block, start, Math.min(text.length, LONGEST_NAME));
  }

  private void putOctal(int start, int length, long value) {
    String digits = Long.toOctalString(value);
    put(
        start,
        ("0".repeat(length - 1 - digits.length()) + digits).getBytes(StandardCharsets.UTF_8));
  }

  private long sum() {
    long sum = 0;
    for (int i = 0; i < BLOCK; i++) {
      sum += i >= CHECKSUM && i < TYPE ? ' ' : Byte.toUnsignedInt(block[i]);
    }
    return sum;
  }
}
