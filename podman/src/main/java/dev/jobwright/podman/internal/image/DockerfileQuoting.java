package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Quotes a value for the place in a Dockerfile where a template prints it. Serves one rendering.
 */
final class DockerfileQuoting implements Quoting {
  private static final Pattern PARSER_DIRECTIVE =
      Pattern.compile("(?is)\\s*(syntax|escape|check)\\s*=.*");

  /** Ends in {@code $}, or within {@code ${...}}. */
  private static final Pattern IN_VARIABLE = Pattern.compile("(?<!\\\\)\\$(\\{[^}]*)?\\z");

  /** Nothing but the instruction's own options, such as {@code --mount=}, up to the end. */
  private static final Pattern IN_OPTION = Pattern.compile("(--\\S*+\\s++)*+--\\S*+");

  private static final Pattern OPTIONS = Pattern.compile("\\A(--\\S*+\\s++)*+");

  /** Ends in the item that follows {@code "sh", "-c"}. */
  private static final Pattern IN_LISTED_SCRIPT =
      Pattern.compile("\\[.*sh\"\\s*,.*\"-\\w*c\"\\s*,\\s*\"(?:[^\"\\\\]++|\\\\.)*+");

  private static final String USE_A_VARIABLE =
      "put it into an ARG or ENV, and read that variable there";

  private final DockerfileScanner scanner = new DockerfileScanner();

  @Override
  public String quote(String value, CharSequence before) {
    if (value.contains("\n")) {
      throw Quoting.refusal(
          value,
          "in a Dockerfile, which cannot hold its line break",
          "remove the line break, or put the text into a file and copy that");
    }
    if (before.length() == 0) {
      return plain(
          value,
          "where its place in the Dockerfile is not known",
          "print it directly in its instruction");
    }
    scanner.scan(before);
    String line = Quoting.currentLine(before);
    if (scanner.isInHereDocument()) {
      return plain(afterNoName(value, line), "in a here-document", USE_A_VARIABLE);
    }
    if (line.stripLeading().startsWith("#")) {
      return inComment(value, line);
    }
    String encoded = inInstruction(value, (scanner.unfinished() + line).stripLeading());
    if (line.isBlank() && encoded.stripLeading().startsWith("#")) {
      throw Quoting.refusal(
          value, "at the start of a line, which it makes a comment", "print it on the line before");
    }
    return encoded;
  }

  private static String inComment(String value, String line) {
    if (line.strip().equals("#") && PARSER_DIRECTIVE.matcher(value).matches()) {
      throw Quoting.refusal(
          value,
          "at the start of a comment, which it makes a parser directive",
          "put a word before it");
    }
    return visible(value, "in a comment");
  }

  private static String inInstruction(String value, String instruction) {
    String[] halves = instruction.split("\\s+", 2);
    if (halves.length < 2) {
      throw Quoting.refusal(
          value,
          "as an instruction's keyword",
          "begin the line with a keyword, such as LABEL, or with #");
    }
    String keyword = halves[0].toUpperCase(Locale.ROOT);
    return switch (keyword) {
      case "LABEL", "ENV", "ARG" -> inAssignment(value, halves[1]);
      case "WORKDIR", "USER" -> inWord(value, halves[1]);
      case "RUN", "CMD", "ENTRYPOINT", "SHELL" -> inCommand(value, halves[1]);
      default -> plain(afterNoName(value, halves[1]), "in " + keyword, USE_A_VARIABLE);
    };
  }

  private static String inAssignment(String value, String before) {
    // A builder ends the name at the first =, even within quotes.
    if (value.contains("=") && isInName(before)) {
      throw Quoting.refusal(value, "as a name, since it holds =", "print it after NAME=");
    }
    return inWord(value, before);
  }

  private static boolean isInName(String before) {
    for (int i = before.length() - 1; i >= 0 && before.charAt(i) != '='; i--) {
      if (Character.isWhitespace(before.charAt(i))
          && !QuoteState.atEndOf(before.substring(0, i)).isQuoted()) {
        return true;
      }
    }
    return !before.contains("=");
  }

  private static String inWord(String value, String before) {
    QuoteState quotes = QuoteState.atEndOf(before);
    if (quotes != QuoteState.SINGLE && IN_VARIABLE.matcher(before).find()) {
      return plain(value, "within a variable's reference", USE_A_VARIABLE);
    }
    String endOfName = Quoting.endsInVariable(before) ? "\"\"" : "";
    return switch (quotes) {
      case NONE -> endOfName + word(value);
      case DOUBLE -> endOfName + DockerfileSyntax.inDoubleQuotes(value);
      case SINGLE -> "'" + word(value) + "'";
      case ESCAPED -> plain(value, "directly after a backslash", "double the backslash");
    };
  }

  private static String inCommand(String value, String before) {
    if (IN_OPTION.matcher(before).matches()) {
      return plain(
          afterNoName(value, before),
          "in an option of RUN",
          "choose a value without such characters");
    }
    String command = OPTIONS.matcher(before).replaceFirst("");
    if (command.matches("\\[\\s+(\".*)?")) {
      return plain(
          value,
          "after [ and a blank, which may begin a list or a shell's test",
          "write a list as [\"a\", \"b\"], and a test with the word test");
    }
    if (IN_LISTED_SCRIPT.matcher(command).matches()) {
      return plain(
          afterNoName(value, command),
          "in a shell's script within a list",
          "write the command without the list");
    }
    if (command.matches("\\[(\\S.*)?")) {
      return switch (QuoteState.atEndOf(command)) {
        case NONE -> '"' + DockerfileSyntax.inJson(value) + '"';
        case DOUBLE -> DockerfileSyntax.inJson(value);
        case SINGLE, ESCAPED -> plain(value, "there in a list", "print it between double quotes");
      };
    }
    if (value.contains("<<") || (command.isEmpty() && value.startsWith("--"))) {
      throw Quoting.refusal(
          value, "where a builder may take it for a here-document or an option", USE_A_VARIABLE);
    }
    return new ShellQuoting(Shell.POSIX).quote(visible(value, "in a shell command"), command);
  }

  private static String word(String value) {
    // Nothing is reported: line breaks have been refused above, and NULs by the template engine.
    return new DockerfileSyntax(new Report()).word("", Word.text(value));
  }

  /** For a place where no quotes can end a variable's name. */
  private static String afterNoName(String value, String before) {
    if (Quoting.endsInVariable(before)) {
      throw Quoting.refusal(
          value,
          "directly after a variable's name",
          "write that variable with braces, inside <#noparse>");
    }
    return value;
  }

  private static String visible(String value, String place) {
    if (value.chars().anyMatch(c -> c != '\t' && Character.isISOControl(c))) {
      throw Quoting.refusal(value, place + ", with its control character", "remove that character");
    }
    return value;
  }

  private static String plain(String value, String place, String remedy) {
    if (!DockerfileSyntax.isPlain(value)) {
      throw Quoting.refusal(value, place, remedy);
    }
    return value;
  }
}
