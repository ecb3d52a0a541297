package dev.jobwright.condor.internal.syntax;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The encoders for the values of a submit file. They take words of text and macros, in which a
 * macro is a {@link WordPart.Kind#SHELL} part, and return empty for text that cannot be written.
 */
public final class SubmitText {
  /** A dollar sign that would begin a macro, or a function such as {@code $ENV(}. */
  private static final Pattern MACRO_START = Pattern.compile("\\$(?=\\w*+\\()");

  /** {@code $(DOLLAR)} is expanded repeatedly, and {@code $$(} when the job is matched. */
  static final Pattern NO_ESCAPE = Pattern.compile("(?i)\\$\\$\\w*+\\(|\\$\\(DOLLAR");

  /** Text that a macro's value could complete to another macro. */
  static final Pattern OPEN_END = Pattern.compile("\\$\\w*+(\\([^)]*+)?\\z");

  /** What {@link #value} refuses, for messages. */
  public static final String LIMITS =
      "a line break, $$(, $(DOLLAR), a blank at either end, a backslash at the end, or $ before a"
          + " run-time value";

  /** How the name of the macro for a row's column begins. Its value may hold blanks. */
  public static final String ROW_PREFIX = "row_";

  private SubmitText() {}

  /** A macro in HTCondor's syntax, as a piece of a word. */
  public static Word macro(String code) {
    return Words.shell(code);
  }

  static boolean hasLineBreak(String text) {
    return text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
  }

  /** What follows a command's equals sign. */
  public static Optional<String> value(Word word) {
    StringBuilder out = new StringBuilder();
    List<WordPart> parts = Words.parts(word);
    for (int i = 0; i < parts.size(); i++) {
      String text = parts.get(i).value();
      if (parts.get(i).kind() == WordPart.Kind.SHELL) {
        out.append(text);
      } else if (hasLineBreak(text)
          || NO_ESCAPE.matcher(text).find()
          || (i + 1 < parts.size() && OPEN_END.matcher(text).find())) {
        return Optional.empty();
      } else {
        out.append(MACRO_START.matcher(text).replaceAll("\\$(DOLLAR)"));
      }
    }
    String value = out.toString();
    return value.endsWith("\\") || !value.equals(value.trim())
        ? Optional.empty()
        : Optional.of(value);
  }

  /** The value of {@code arguments}, in the syntax with double quotes around it. */
  public static Optional<String> arguments(List<Word> arguments) {
    return quotedList(arguments.stream().map(SubmitText::quoted).toList());
  }

  /** The value of {@code environment}, in the syntax with double quotes around it. */
  public static Optional<String> environment(Map<String, Word> variables) {
    List<Word> entries = new ArrayList<>();
    variables.forEach((name, value) -> entries.add(Word.text(name + "=").append(quoted(value))));
    return quotedList(entries);
  }

  /** The words with a separator between them. */
  public static Word join(String separator, List<Word> words) {
    List<WordPart> parts = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      parts.add(WordPart.text(i == 0 ? "" : separator));
      parts.addAll(Words.parts(words.get(i)));
    }
    return new CompositeWord(parts);
  }

  private static Optional<String> quotedList(List<Word> items) {
    return value(Word.text("\"").append(join(" ", items)).append("\""));
  }

  private static Word quoted(Word word) {
    boolean plain = !Words.parts(word).isEmpty();
    for (WordPart part : Words.parts(word)) {
      plain &=
          part.kind() == WordPart.Kind.SHELL
              ? !part.value().startsWith("$(" + ROW_PREFIX)
              : part.value().chars().noneMatch(c -> c <= ' ' || c == '\'');
    }
    Word doubled =
        Words.replace(
            word,
            part ->
                part.kind() == WordPart.Kind.TEXT
                    ? Word.text(part.value().replace("'", "''").replace("\"", "\"\""))
                    : Words.of(part));
    return plain ? doubled : Word.text("'").append(doubled).append("'");
  }
}
