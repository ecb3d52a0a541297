package dev.jobwright.core.internal.word;

import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Map;

/** The one implementation of {@link CommandLine}. Its words hold only text and variables. */
public record WordLine(List<Word> words, List<Diagnostic> warnings) implements CommandLine {
  public WordLine {
    words = List.copyOf(words);
    warnings = List.copyOf(warnings);
  }

  @Override
  public List<String> arguments(Map<String, String> environment) {
    return words.stream()
        .map(
            word ->
                Words.leadingText(Words.replace(word, part -> Word.text(value(part, environment)))))
        .toList();
  }

  @Override
  public String text() {
    return Shell.BASH.command(words);
  }

  @Override
  public String toString() {
    return text();
  }

  private static String value(WordPart part, Map<String, String> environment) {
    if (part.kind() == WordPart.Kind.TEXT) {
      return part.value();
    }
    String value = part.kind() == WordPart.Kind.ENV ? environment.get(part.value()) : null;
    String fallback = part.fallback();
    if (fallback != null && (value == null || value.isEmpty())) {
      return fallback;
    }
    if (value == null) {
      throw Require.refusal(
          CoreCode.RUN_TIME_VALUE,
          "",
          "the command reads " + Words.of(part) + ", which has no value yet",
          "call arguments(System.getenv()), or give text() to a shell");
    }
    return value;
  }
}
