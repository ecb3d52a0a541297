package dev.jobwright.sdk.internal.yaml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. */
public final class TextFiles {
  /** The most bytes in a file, and characters in a text. */
  public static final int LARGEST = 4 << 20;

  private TextFiles() {}

  /** The file's text, with its line ends as they are. */
  public static String read(Path file) {
    String name = file.toString();
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      checkSize(name, bytes.length);
      return decode(name, bytes);
    } catch (NoSuchFileException e) {
      throw FileCode.UNREADABLE_FILE.refusal(name, 0, "there is no such file", "check the path");
    } catch (IOException e) {
      String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw FileCode.UNREADABLE_FILE.refusal(
          name, 0, "cannot be read: " + cause, "name a file that you may read");
    }
  }

  public static void checkSize(String name, int size) {
    if (size > LARGEST) {
      throw FileCode.TOO_LARGE.refusal(
          name,
          0,
          "the file is larger than " + (LARGEST >> 20) + " MiB",
          "split it, or build the job in Java");
    }
  }

  static String decode(String name, byte[] bytes) {
    Charset charset = charset(bytes);
    CharBuffer text = CharBuffer.allocate(bytes.length);
    CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
    String decoded = text.flip().toString();
    if (result.isError()) {
      throw FileCode.UNREADABLE_FILE.refusal(
          name,
          (int) decoded.chars().filter(c -> c == '\n').count() + 1,
          "this line is not valid " + charset.name() + ", and its encoding cannot be told",
          "save the file as UTF-8");
    }
    return decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded;
  }

  /** Without a byte-order mark, the zero bytes in the first (ASCII) character show the encoding. */
  private static Charset charset(byte[] bytes) {
    if (bytes.length < 4) {
      return StandardCharsets.UTF_8;
    }
    if (bytes[0] == 0 && bytes[1] == 0) {
      return Charset.forName("UTF-32BE");
    } else if (bytes[2] == 0 && bytes[3] == 0) {
      return Charset.forName("UTF-32LE");
    } else if (bytes[0] == 0 || (bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff)) {
      return StandardCharsets.UTF_16BE;
    } else if (bytes[1] == 0 || (bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe)) {
      return StandardCharsets.UTF_16LE;
    }
    return StandardCharsets.UTF_8;
  }
}
