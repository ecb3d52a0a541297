package dev.jobwright.core.internal.transfer;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes an archive for GNU tar. */
final class TarWriter {
  /** The size of a record, as transfer.sh tells tar. */
  static final int RECORD = 128 * TarHeader.BLOCK;

  private static final byte[] NOTHING = {};

  private final OutputStream out;
  private long written;

  TarWriter(OutputStream out) {
    this.out = out;
  }

  /** Begins a member. A file's content follows through {@link #write}. */
  void begin(Member member) throws IOException {
    byte[] name = member.name().getBytes(StandardCharsets.UTF_8);
    byte[] link = member.link().getBytes(StandardCharsets.UTF_8);
    ifLong(TarHeader.LONG_LINK, link);
    ifLong(TarHeader.LONG_NAME, name);
    char type =
        switch (member.kind()) {
          case FILE -> TarHeader.FILE;
          case FOLDER -> TarHeader.FOLDER;
          case LINK -> TarHeader.LINK;
          case SPECIAL -> throw new IllegalArgumentException(member.name());
        };
    header(TarHeader.encode(type, name, member.modeOfCopy(), member.size(), link));
  }

  void write(byte[] bytes, int count) throws IOException {
    out.write(bytes, 0, count);
    written += count;
  }

  void add(String name, byte[] content) throws IOException {
    begin(new Member(name, Member.Kind.FILE, 0600, content.length, ""));
    write(content, content.length);
  }

  /** Ends the archive with two empty blocks, and fills the last record. */
  void finish() throws IOException {
    zeros(TarHeader.padding(written) + 2 * TarHeader.BLOCK);
    zeros(Math.floorMod(-written, RECORD));
    out.flush();
  }

  private void ifLong(char type, byte[] text) throws IOException {
    if (text.length >= TarHeader.LONGEST_NAME) {
      byte[] name = "././@LongLink".getBytes(StandardCharsets.UTF_8);
      header(TarHeader.encode(type, name, 0, text.length + 1, NOTHING));
      write(Arrays.copyOf(text, text.length + 1), text.length + 1);
    }
  }

  private void header(byte[] block) throws IOException {
    zeros(TarHeader.padding(written));
    write(block, block.length);
  }

  private void zeros(int count) throws IOException {
    write(new byte[count], count);
  }
}
