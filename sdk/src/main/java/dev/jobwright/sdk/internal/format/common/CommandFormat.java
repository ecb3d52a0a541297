package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.Scalars;
import java.util.ArrayList;
import java.util.List;

/** A command: a list of words, or one string that is split as a shell would. */
public final class CommandFormat {
  private static final Codec<List<Word>> LIST = Codecs.list(Codecs.WORD);
  private static final String OPERATORS = "|&;<>()`\n";

  public static final Codec<List<Word>> WORDS =
      Codec.of(
          (node, at) ->
              node instanceof Node.Scalar line
                  ? split(line.text().strip(), at).stream()
                      .map(word -> Scalars.word(word.text(), word.quoted(), at))
                      .toList()
                  : LIST.read(node, at),
          LIST::write,
          Codecs.oneOrMore(Codecs.WORD).schema());

  /** The same, where the first word is a program. */
  public static final Codec<List<Word>> COMMAND =
      Codec.of(
          (node, at) -> {
            if (node instanceof Node.Scalar line
                && line.text().matches("(?s)\\s*[A-Za-z_]\\w*=.*")) {
              throw Require.refusal(
                  FileCode.NEEDS_SHELL,
                  "",
                  "the command begins with an assignment",
                  "set the variable under env, or use \"shell:\"");
            }
            return WORDS.read(node, at);
          },
          WORDS::write,
          WORDS.schema());

  /** A word of a command in one string, and whether any of it stood in quotes. */
  private record Token(String text, boolean quoted) {}

  private CommandFormat() {}

  /**
   * Splits into words, and removes quotes and backslashes. A reference is never split, even at a
   * blank.
   */
  private static List<Token> split(String line, Reading at) {
    List<Token> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean started = false;
    boolean quoted = false;
    boolean lostBackslash = false;
    char quote = 0;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      char next = i + 1 < line.length() ? line.charAt(i + 1) : 0;
      if (c == '\\'
          && quote != '\''
          && next != 0
          && (quote == 0 || "\"\\$`\n".indexOf(next) >= 0)) {
        i++;
        if (next == '\n') {
          continue;
        }
        if (next == ' ' && !started) {
          throw Require.invalid(
              "",
              "a word begins with a backslash and a blank, which is what YAML makes of a continued"
                  + " line",
              "leave out the backslash, or write \"command: |\" and begin on the next line");
        }
        // Before the program, a backslash is the shell's way around an alias.
        lostBackslash |= i > 1 && Character.isLetterOrDigit(next);
        word.append(line.startsWith("${", i) ? "$$" : next);
      } else if (line.startsWith("$${", i)) {
        word.append("$${");
        i += 2;
      } else if (c == '$' && next == '{') {
        int close = line.indexOf('}', i);
        int end = close < 0 ? line.length() : close + 1;
        word.append(line, i, end);
        i = end - 1;
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
        quoted = true;
      } else if (quote == 0 && (c == ' ' || c == '\t')) {
        if (started) {
          words.add(new Token(word.toString(), quoted));
        }
        word.setLength(0);
        started = false;
        quoted = false;
        continue;
      } else {
        if (quote == 0) {
          checkUnquoted(c, at);
        }
        word.append(c);
      }
      started = true;
    }
    if (quote != 0) {
      throw Require.invalid(
          "", "the quote " + quote + " is not closed", "close it, or write the command as a list");
    }
    if (started) {
      words.add(new Token(word.toString(), quoted));
    }
    if (lostBackslash) {
      at.warning(
          FileCode.BACKSLASH,
          "a backslash before a letter or digit is dropped, as a shell would drop it",
          "write a path with /, or keep the backslash with single quotes around the word");
    }
    return words;
  }

  private static void checkUnquoted(char c, Reading at) {
    if (OPERATORS.indexOf(c) >= 0) {
      throw Require.refusal(
          FileCode.NEEDS_SHELL,
          "",
          (c == '\n' ? "a second line" : "the unquoted " + c)
              + " means something only to a shell, and a command has none",
          "use \"shell:\" in place of \"command:\", or quote it to pass it on as text");
    }
    if (c == '*') {
      at.warning(
          CoreCode.STAYS_TEXT,
          "* stays text, and matches no file",
          "use \"shell:\" to expand it, or quote it");
    }
  }
}
