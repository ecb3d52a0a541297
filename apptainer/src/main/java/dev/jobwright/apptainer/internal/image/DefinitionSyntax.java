package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * The encoder for shell words in a definition file. Apptainer cuts the file into stages and
 * sections and fills in build arguments before any shell reads it, and heeds no quotes in doing so.
 */
final class DefinitionSyntax {
  /** Apptainer's parser gives up on a section of 64 KiB. */
  private static final int LONGEST_SECTION = 60_000;

  private static final int WIDTH = 100;

  private static final Pattern PLAIN = Pattern.compile("[\\w./:=,+@-]+");
  private static final Pattern FITS_DOUBLE_QUOTES = Pattern.compile("[\\w ./:=,+@%-]*");
  private static final Pattern SECTION = Pattern.compile("(?sU)\\s*%.*");
  private static final Pattern STAGE = Pattern.compile("(?isu)bootstrap:.*");

  /** Where a section or stage would begin, a CR be dropped, or a build argument be filled in. */
  private static final Pattern MISREAD =
      Pattern.compile("(?iU)(?<=\n)(?=[\\s&&[^\n]]*+%|bootstrap:)|(?<=\r)(?=\n)|(?<=\\{)(?=\\{)");

  private DefinitionSyntax() {}

  static String quote(String text) {
    return quote(text, "'\\''");
  }

  /** A word that Apptainer's own shell may read, which can keep the backslash before a quote. */
  static String forOwnShell(String text) {
    return quote(text, "'\"'\"'");
  }

  /** Encoded words as one command, continued over lines if it is long. */
  static String command(List<String> words) {
    StringBuilder out = new StringBuilder();
    int column = 0;
    for (String word : words) {
      int end = word.contains("\n") ? word.indexOf('\n') : word.length();
      if (column > 0) {
        boolean breaks = column + end > WIDTH && !word.startsWith("%");
        out.append(breaks ? " \\\n        " : " ");
        column = breaks ? 5 : column + 1;
      }
      out.append(word);
      column += word.length();
    }
    return out.toString();
  }

  /** Empty quotes break up what Apptainer would misread. */
  private static String quote(String text, String apostrophe) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    return "'" + MISREAD.matcher(text.replace("'", apostrophe)).replaceAll("''") + "'";
  }

  /** One word, in which an unset variable is empty. */
  static String word(Word word) {
    if (word.asText().isPresent()) {
      return quote(word.asText().get());
    }
    StringBuilder out = new StringBuilder();
    boolean open = false;
    for (WordPart part : Words.parts(word)) {
      boolean text = part.kind() == WordPart.Kind.TEXT;
      boolean inside = !text || FITS_DOUBLE_QUOTES.matcher(part.value()).matches();
      out.append(inside == open ? "" : "\"");
      open = inside;
      out.append(!text ? variable(part) : inside ? part.value() : quote(part.value()));
    }
    return out.append(open ? "\"" : "").toString();
  }

  private static String variable(WordPart part) {
    String name = Variables.inShell(part.value());
    String fallback = part.fallback();
    if (fallback == null) {
      return "${" + name + "}";
    }
    // Shells disagree about quotes within "${A:-...}", but not within $(...).
    return FITS_DOUBLE_QUOTES.matcher(fallback).matches()
        ? "${" + name + ":-" + fallback + "}"
        : "${" + name + ":-$(printf %s " + quote(fallback) + ")}";
  }

  /** Whether a header, {@code %arguments} or {@code %labels} would keep the text as it is. */
  static boolean fitsLine(String text) {
    return !text.contains("\n") && !text.contains("{{") && !text.matches("(?sU)\\s.*|.*\\s");
  }

  static boolean beginsSection(String line) {
    return SECTION.matcher(line).matches();
  }

  static boolean beginsStage(String line) {
    return STAGE.matcher(line).matches();
  }

  /** Repeats the first line of a long section. Apptainer joins the parts, even within quotes. */
  static String withShortSections(String text, Report report) {
    StringJoiner out = new StringJoiner("\n");
    String section = "";
    int size = 0;
    for (String line : text.split("\n", -1)) {
      int length = line.getBytes(StandardCharsets.UTF_8).length + 1;
      if (length > LONGEST_SECTION) {
        report.error(
            CoreCode.CANNOT_ENCODE,
            "steps",
            "Apptainer cannot read a line of over " + LONGEST_SECTION + " bytes",
            "put the text into a file, and copy that");
      }
      if (beginsSection(line) || beginsStage(line)) {
        section = beginsStage(line) ? "" : line;
        size = 0;
      } else if (size + length > LONGEST_SECTION && !section.isEmpty()) {
        out.add(section);
        size = 0;
      }
      out.add(line);
      size += length;
    }
    return out.toString();
  }
}
