package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a template's output. It keeps the template's own text apart from the values, since only
 * that text decides how the next value has to be quoted.
 */
final class TemplateWriter extends Writer {
  /** The most characters that a user's template may produce. */
  static final int LONGEST = 64 << 20;

  private final StringBuilder text = new StringBuilder(512);
  private final StringBuilder ownText;
  private final Quoting quoting;
  private final int limit;
  private final Captures captures;
  private final List<Printed.Place> places;
  private final List<Integer> holes = new ArrayList<>(0);

  /** The start and end of each value that holds a line break. */
  private final List<int[]> multiLineValues = new ArrayList<>(0);

  /** How many line breaks of the template's own the text ends in. */
  private int lineBreaks;

  private boolean dropsLineBreak;
  private String cutMark = "";

  TemplateWriter(Quoting quoting, int limit) {
    this(quoting, limit, new StringBuilder(256), new Captures(), new ArrayList<>());
  }

  private TemplateWriter(
      Quoting quoting,
      int limit,
      StringBuilder ownText,
      Captures captures,
      List<Printed.Place> places) {
    this.quoting = quoting;
    this.limit = limit;
    this.ownText = ownText;
    this.captures = captures;
    this.places = places;
  }

  /** A writer for the content of a block that begins here. */
  TemplateWriter forBlock() {
    return new TemplateWriter(quoting, limit, ownText, captures, places);
  }

  Captures captures() {
    return captures;
  }

  /** Captured text as a string, with each value quoted for no particular place. */
  String withoutMarks(String captured) {
    StringBuilder out = new StringBuilder();
    String rest =
        captures.replay(
            captured,
            out::append,
            value ->
                out.append(
                    value instanceof Encoded code
                        ? code.text()
                        : quoting.quote((String) value, "")));
    return out + rest;
  }

  @Override
  public void write(char[] chars, int offset, int length) {
    if (captures.isEmpty()) {
      writeOwn(chars, offset, length);
    } else {
      cutMark =
          captures.replay(
              cutMark + new String(chars, offset, length), this::writeOwn, this::writeCaptured);
    }
  }

  private void writeCaptured(Object value) {
    if (value instanceof Encoded code) {
      writeEncoded(code);
    } else {
      writePlain((String) value);
    }
  }

  private void writeOwn(String own) {
    if (!own.isEmpty()) {
      writeOwn(own.toCharArray(), 0, own.length());
    }
  }

  private void writeOwn(char[] chars, int offset, int length) {
    int start = dropsLineBreak && length > 0 && chars[offset] == '\n' ? offset + 1 : offset;
    int end = offset + length;
    dropsLineBreak = false;
    int last = end;
    while (last > start && chars[last - 1] == '\n') {
      last--;
    }
    lineBreaks = (last == start ? lineBreaks : 0) + end - last;
    // A builder takes a string in one copy, but an array character by character.
    String own = new String(chars, start, end - start);
    ownText.append(own);
    text.append(own);
    checkLength();
  }

  void writePlain(String value) {
    writeValue(quoting.quote(value, ownText));
  }

  /** Empty text at the start of a line takes that line with it, and a blank line before it. */
  void writeEncoded(Encoded code) {
    places.add(new Printed.Place(code, ownText.length()));
    if (code.text().equals(QuotingFormat.HOLE.text())) {
      writeHole();
    } else if (!code.text().isEmpty()) {
      writeValue(code.text());
    } else if (isAtLineStart() && !dropsLineBreak) {
      dropBlankLine();
      dropsLineBreak = true;
    }
  }

  /** Takes whole lines. An empty block takes a blank line before it away. */
  void writeBlock(String lines) {
    if (lines.isEmpty()) {
      dropBlankLine();
    } else {
      text.append(lines);
      lineBreaks = 1;
    }
  }

  /** Marks the place for what is filled in later. At the start of a line, it is that line. */
  private void writeHole() {
    holes.add(text.length());
    dropsLineBreak = isAtLineStart();
    ownText.append(dropsLineBreak ? "" : "x");
    lineBreaks = 0;
  }

  Printed printed() {
    return new Printed(text.toString(), ownText, places);
  }

  /** The text before, between and after the holes. */
  List<String> parts() {
    List<String> parts = new ArrayList<>(holes.size() + 1);
    int start = 0;
    for (int hole : holes) {
      parts.add(text.substring(start, hole));
      start = hole;
    }
    parts.add(text.substring(start));
    return parts;
  }

  /** The text cut at the template's own line breaks. One within a value may be inside quotes. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (int end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
      if (!isInValue(end)) {
        lines.add(text.substring(start, end));
        start = end + 1;
      }
    }
    return lines;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private void writeValue(String encoded) {
    if (encoded.indexOf('\n') >= 0) {
      multiLineValues.add(new int[] {text.length(), text.length() + encoded.length()});
    }
    text.append(encoded);
    ownText.append('x');
    lineBreaks = 0;
    dropsLineBreak = false;
    checkLength();
  }

  private boolean isInValue(int position) {
    for (int[] value : multiLineValues) {
      if (value[0] <= position && position < value[1]) {
        return true;
      }
    }
    return false;
  }

  private boolean isAtLineStart() {
    return text.isEmpty() || text.charAt(text.length() - 1) == '\n';
  }

  /** One after the template's own backslash stays, since it ends the command. */
  private void dropBlankLine() {
    if (lineBreaks > 1 && ownText.indexOf("\\\n\n", ownText.length() - 3) < 0) {
      text.setLength(text.length() - 1);
      lineBreaks--;
    }
  }

  private void checkLength() {
    if (text.length() > limit) {
      throw Require.refusal(
          CoreCode.TEMPLATE,
          "",
          "the template writes more than " + (limit >> 20) + " MiB",
          "look for a loop that does not end");
    }
  }
}
