package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The encoder for Dockerfiles: their shell-like words, and their JSON lists. */
final class DockerfileSyntax {
  /** It leaves room for the instruction and its options. */
  private static final int LONGEST_LIST = 90;

  /** Docker's parser gives up on a longer line. */
  private static final int LONGEST_LINE = 65_000;

  private static final Pattern PLAIN = Pattern.compile("(?!--)[\\w./=:,+@%-]+");
  private static final Pattern SPECIAL = Pattern.compile("[\\\\\"'$]");
  private static final Pattern SPECIAL_IN_QUOTES = Pattern.compile("[\\\\\"$]");

  private final Report report;

  DockerfileSyntax(Report report) {
    this.report = report;
  }

  /** A line such as {@code ENV NAME=value}. */
  String assignment(String field, String keyword, String name, Word value) {
    String line = keyword + " " + word(field, Word.text(name)) + "=" + word(field, value);
    checkLength(field, line);
    return line;
  }

  /** Reports a build argument whose default cannot be written. */
  void checkArgument(String field, String name, String value) {
    assignment(field, "ARG", name, Word.text(value));
  }

  /** A word where the builder removes quotes and expands variables. */
  String word(String field, Word word) {
    String text = word.asText().orElse("");
    if (isPlain(text)) {
      return text;
    }
    String encoded = expandable(field, word, SPECIAL_IN_QUOTES);
    if (encoded.indexOf('\n') >= 0) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          Report.quote(word) + " holds a line break, which this instruction has no way to write",
          "remove it, or put the text into a file and copy that");
    }
    return '"' + encoded + '"';
  }

  /** Paths, which the builder expands even in a JSON list. */
  String paths(String field, List<Word> paths) {
    List<String> encoded = paths.stream().map(path -> expandable(field, path, SPECIAL)).toList();
    return encoded.stream().allMatch(PLAIN.asMatchPredicate())
        ? joined(encoded, "")
        : json(encoded);
  }

  /** A command, of which the builder expands nothing. */
  String list(String field, List<String> words) {
    words.forEach(word -> report.text(field, word));
    return json(words);
  }

  void checkLength(String field, String instruction) {
    if (instruction
        .lines()
        .anyMatch(line -> line.getBytes(StandardCharsets.UTF_8).length > LONGEST_LINE)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "the instruction needs a line of more than " + LONGEST_LINE + " bytes",
          "put the text into a file and copy that");
    }
  }

  /** Whether the text needs no quotes, in a Dockerfile or in a shell. */
  static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches();
  }

  /** Text between the double quotes of a word. */
  static String inDoubleQuotes(String text) {
    return SPECIAL_IN_QUOTES.matcher(text).replaceAll("\\\\$0");
  }

  static String json(List<String> words) {
    return "[" + joined(words.stream().map(word -> '"' + inJson(word) + '"').toList(), ",") + "]";
  }

  /** The items on one line, or each on its own if that would be too long. */
  private static String joined(List<String> items, String separator) {
    String line = String.join(separator + " ", items);
    return line.length() <= LONGEST_LIST ? line : String.join(separator + " \\\n      ", items);
  }

  /** Text inside a JSON string. Nothing invisible is left as it is. */
  static String inJson(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t\\\"".indexOf(c);
      if (named >= 0) {
        out.append('\\').append("nrt\\\"".charAt(named));
      } else if (isInvisible(c)) {
        out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Control characters, and the blanks other than the ordinary one, which a builder may trim. */
  static boolean isInvisible(int c) {
    return Character.isISOControl(c) || (c != ' ' && Character.isSpaceChar(c));
  }

  private String expandable(String field, Word word, Pattern special) {
    StringBuilder out = new StringBuilder();
    for (WordPart part : Words.parts(word)) {
      switch (part.kind()) {
        case TEXT -> out.append(escaped(field, part.value(), special));
        case ENV -> out.append("${").append(part.value()).append(fallback(field, part)).append('}');
        default -> {} // The plan has refused it.
      }
    }
    if (out.indexOf("\uFEFF") == 0) {
      // Where a word begins, the builder drops a byte order mark. Empty quotes before it prevent
      // that.
      out.insert(0, "\"\"");
    }
    return out.toString();
  }

  private String fallback(String field, WordPart variable) {
    String fallback = variable.fallback();
    return fallback == null
        ? ""
        : ":-" + report.text(field, fallback).replaceAll("[\\\\\"'$}]", "\\\\$0");
  }

  private String escaped(String field, String text, Pattern special) {
    return special.matcher(report.text(field, text)).replaceAll("\\\\$0");
  }
}
