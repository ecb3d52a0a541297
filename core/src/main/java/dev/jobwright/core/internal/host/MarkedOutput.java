package dev.jobwright.core.internal.host;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Consumer;

/** One output stream of a call. The reply is what lies between the two marks of send.sh. */
final class MarkedOutput extends ByteArrayOutputStream {
  /** Room for the word after a mark, such as an exit status. */
  private static final int LONGEST_WORD = 8;

  private final String mark;
  private final Consumer<String> lines;
  private final Runnable whenComplete;

  private int lineStart;
  private int replyStart = -1;
  private int replyEnd = -1;
  private String lastWord = "";
  private boolean listens;

  /**
   * Makes an empty one.
   *
   * @param lines gets each whole line of the reply as it comes
   */
  MarkedOutput(String mark, Optional<Consumer<String>> lines, Runnable whenComplete) {
    this.mark = mark;
    this.lines = lines.orElse(line -> {});
    this.listens = lines.isPresent();
    this.whenComplete = whenComplete;
  }

  @Override
  public synchronized void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    super.write(bytes, offset, length);
    for (int at = count - length; at < count && replyEnd < 0; at++) {
      if (buf[at] == '\n') {
        endLine(at);
        lineStart = at + 1;
      }
    }
  }

  /** No line reaches the listener after this. A killed program's output may still trickle in. */
  synchronized void stopListening() {
    listens = false;
  }

  synchronized boolean hasStarted() {
    return replyStart >= 0;
  }

  /** The word after the last mark that has one. */
  synchronized String lastWord() {
    return lastWord;
  }

  synchronized boolean isComplete() {
    return replyEnd >= 0;
  }

  /** The reply so far; empty if it has not started. */
  synchronized String reply(Charset charset) {
    return hasStarted() ? text(replyStart, isComplete() ? replyEnd : count, charset) : "";
  }

  /** All that was printed, without the marks. */
  synchronized String all() {
    return toString(StandardCharsets.UTF_8).replaceAll(mark + ".*\n", "");
  }

  private void endLine(int end) {
    // A mark ends its line, but follows output that lacks a last line break.
    int tailStart = Math.max(lineStart, end - mark.length() - LONGEST_WORD);
    String tail = text(tailStart, end, StandardCharsets.ISO_8859_1);
    int found = tail.indexOf(mark);
    if (found < 0) {
      if (listens && hasStarted()) {
        lines.accept(text(lineStart, end, StandardCharsets.UTF_8));
      }
      return;
    }
    lastWord = tail.substring(found + mark.length()).strip();
    if (lastWord.isEmpty()) {
      replyStart = end + 1;
    } else if (hasStarted()) {
      replyEnd = tailStart + found;
      whenComplete.run();
    }
  }

  private String text(int from, int to, Charset charset) {
    return new String(buf, from, to - from, charset);
  }
}
