package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.check.Lookalike;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Turns the parser's complaint into the line and the habit that most likely caused it. */
final class SyntaxErrors {
  static final String GENERAL_REMEDY =
      "check the indentation, and quote a value that holds \": \" or begins with punctuation";

  /** After a // comment, or a colon that is not seen as one, the parser blames the next line. */
  private static final Pattern BLAMES_NEXT_LINE =
      Pattern.compile("^\\s*//|:\u00a0|^[-\\s]*+\\w++：");

  /** What stands before a line's value or at its start, and so should be ASCII. */
  private static final Pattern SYNTAX = Pattern.compile("^[^:#]*+(?::\\s*+\\[?.)?");

  private SyntaxErrors() {}

  static RefusedException explain(MarkedYamlEngineException error, String file, String text) {
    int line = YamlParser.line(error.getProblemMark());
    if (line > text.lines().count() || String.valueOf(error.getContext()).contains("simple key")) {
      line = error.getContextMark().isPresent() ? YamlParser.line(error.getContextMark()) : line;
    }
    if (BLAMES_NEXT_LINE.matcher(lineOf(text, line - 1)).find()) {
      line = Math.max(1, line - 1);
    }
    if (text.stripLeading().startsWith("//")) {
      line = (int) text.lines().takeWhile(String::isBlank).count() + 1;
    }
    String problem = String.valueOf(error.getProblem());
    return FileCode.SYNTAX.refusal(
        file,
        line,
        "not valid YAML: " + problem,
        problem.contains("escape")
            ? "within double quotes a backslash begins an escape: write a path with /, and other"
                + " text in single quotes"
            : remedy(lineOf(text, line)));
  }

  private static String remedy(String line) {
    if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
      return "indent with blanks, not tabs";
    }
    if (line.stripLeading().startsWith("```") || line.stripLeading().startsWith("//")) {
      return "remove the line; a comment begins with #";
    }
    String suspect =
        line.contains("\u00a0")
            ? "\u00a0"
            : SYNTAX.matcher(line).results().findFirst().orElseThrow().group();
    return Lookalike.anywhereIn(suspect)
        .map(found -> found.remedy(found.name() + " on this line"))
        .orElse(
            line.contains("${")
                ? "inside [ ] or { }, put quotes around a value that holds ${"
                : GENERAL_REMEDY);
  }

  private static String lineOf(String text, int number) {
    return text.lines().skip(Math.max(0, number - 1)).findFirst().orElse("");
  }
}
