package dev.jobwright.slurm.internal.directive;

import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One word of a directive, after quotes and escapes. The inverse of {@link
 * RenderedOption#directive}.
 */
public record DirectiveWord(String text, int line) {
  /** Splits what follows {@code #SBATCH}, with every quirk of {@code sbatch}'s own tokenizer. */
  static List<DirectiveWord> split(String text, int line, SourceFile file) {
    List<DirectiveWord> words = new ArrayList<>();
    int at = skipBlanks(text, 0);
    while (at < text.length() && text.charAt(at) != '#') {
      if (text.charAt(at) == ':') {
        file.error(
            ImportCode.SYNTAX,
            line,
            "sbatch refuses a word that begins with a colon",
            "part the components of a job with \"#SBATCH hetjob\"");
        break;
      }
      StringBuilder word = new StringBuilder();
      if (!isSeparator(text, at)) {
        at = readWord(text, at, word);
      }
      if (at < 0) {
        file.error(
            ImportCode.SYNTAX,
            line,
            "a quote is not closed, so sbatch refuses the script",
            "close it, or put a backslash before it");
        break;
      }
      if (word.isEmpty()) {
        if (at < text.length() || !text.endsWith("\\")) {
          file.warning(
              CoreCode.IGNORED,
              line,
              "sbatch stops reading a line at an empty word or at \"hetjob\", and drops both",
              "join a value to its option with =");
        }
        break;
      }
      words.add(new DirectiveWord(word.toString(), line));
      if (words.size() > 2 * SourceFile.MOST_SETTINGS) {
        throw DirectiveParser.tooMany(line, file);
      }
      at = skipBlanks(text, at);
    }
    return words;
  }

  /** Returns where the word ends, or -1 if it ends inside quotes. */
  private static int readWord(String text, int start, StringBuilder word) {
    char quote = 0;
    boolean escaped = false;
    int at = start;
    for (; at < text.length() && (quote != 0 || !isBlank(text.charAt(at))); at++) {
      char c = text.charAt(at);
      if (escaped) {
        escaped = false;
        word.append(c);
      } else if (c == '\\' && text.startsWith(" ", at + 1)) {
        word.append(text.charAt(++at));
      } else if (c == '\\') {
        escaped = true;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote == 0 && c == '#') {
        break;
      } else {
        word.append(c);
      }
    }
    return quote == 0 ? at : -1;
  }

  private static boolean isSeparator(String text, int at) {
    return Stream.of("hetjob", "packjob")
        .anyMatch(
            name ->
                text.regionMatches(true, at, name, 0, name.length())
                    && (at + name.length() == text.length()
                        || isBlank(text.charAt(at + name.length()))));
  }

  private static int skipBlanks(String text, int start) {
    int at = start;
    while (at < text.length() && isBlank(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** C's {@code isspace}. */
  private static boolean isBlank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}
