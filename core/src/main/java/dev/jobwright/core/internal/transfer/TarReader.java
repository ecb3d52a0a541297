package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.run.SchedulerException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Reads what pack.sh prints: archives of GNU tar, and a last block with their checksum. */
final class TarReader {
  /** No member's name begins like this, since all begin with a dot or a slash. */
  private static final String LAST_BLOCK = "end ";

  private static final int LONGEST_PATH = 1 << 16;
  private static final byte[] EMPTY_BLOCK = new byte[TarHeader.BLOCK];

  private final InputStream in;
  private final LongConsumer atEndOfArchive;
  private final Cksum sum = new Cksum();
  private long unread;
  private int padding;
  private long readOfArchive;

  /** The consumer hears how much content an archive had, which the host may still be summing. */
  TarReader(InputStream in, LongConsumer atEndOfArchive) {
    this.in = in;
    this.atEndOfArchive = atEndOfArchive;
  }

  /** The next member, once the last one's content is read. Empty if all has arrived intact. */
  Optional<Member> next() throws IOException {
    byte[] longName = {};
    byte[] longLink = {};
    while (true) {
      Optional<TarHeader> found = nextHeader();
      if (found.isEmpty()) {
        return Optional.empty();
      }
      TarHeader header = found.get();
      unread = header.size();
      padding = TarHeader.padding(unread);
      switch (header.type()) {
        case TarHeader.LONG_NAME -> longName = longText();
        case TarHeader.LONG_LINK -> longLink = longText();
        default -> {
          String name = decode(longName.length > 0 ? longName : header.name());
          String link = decode(longLink.length > 0 ? longLink : header.link());
          return Optional.of(new Member(name, kind(header), header.mode(), unread, link));
        }
      }
    }
  }

  /** Reads some of the member's content, and returns how much; 0 at its end. */
  int read(byte[] buffer) throws IOException {
    if (unread == 0) {
      return 0;
    }
    int count = in.read(buffer, 0, (int) Math.min(buffer.length, unread));
    if (count < 0) {
      throw cutShort();
    }
    sum.update(buffer, count);
    unread -= count;
    readOfArchive += count;
    return count;
  }

  static EOFException cutShort() {
    return new EOFException("the data arrived only in part");
  }

  private Optional<TarHeader> nextHeader() throws IOException {
    if (unread != 0) {
      throw TarHeader.damaged();
    }
    sum.update(exactly(padding), padding);
    while (true) {
      byte[] block = exactly(TarHeader.BLOCK);
      String text = new String(block, StandardCharsets.ISO_8859_1);
      if (text.startsWith(LAST_BLOCK)) {
        if (!text.strip().equals(LAST_BLOCK + sum.finish())) {
          throw TarHeader.damaged();
        }
        return Optional.empty();
      }
      sum.update(block, block.length);
      if (!Arrays.equals(block, EMPTY_BLOCK)) {
        return Optional.of(TarHeader.decode(block));
      }
      atEndOfArchive.accept(readOfArchive);
      readOfArchive = 0;
    }
  }

  private byte[] longText() throws IOException {
    if (unread > LONGEST_PATH) {
      throw TarHeader.damaged();
    }
    byte[] text = exactly((int) unread);
    sum.update(text, text.length);
    unread = 0;
    return TarHeader.text(text, 0, text.length);
  }

  private byte[] exactly(int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw cutShort();
    }
    return bytes;
  }

  private static Member.Kind kind(TarHeader header) throws IOException {
    return switch (header.type()) {
      case TarHeader.FILE -> Member.Kind.FILE;
      case TarHeader.FOLDER -> Member.Kind.FOLDER;
      case TarHeader.LINK -> Member.Kind.LINK;
      case '3', '4', '6' -> Member.Kind.SPECIAL;
      default -> throw TarHeader.damaged();
    };
  }

  private static String decode(byte[] name) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(name)).toString();
    } catch (CharacterCodingException e) {
      throw SchedulerException.permanent(
          "the name "
              + new String(name, StandardCharsets.UTF_8)
              + " is not UTF-8; rename it, or pack its folder into an archive");
    }
  }
}
