package dev.jobwright.core.internal.model;

import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a job's shell code, and the variables that it names. The code is searched, not parsed. */
public final class ShellCode {
  private static final Pattern SHELL = Pattern.compile("(?:.*/)?(?:ba|da|a|k|z|t?c)?sh");
  private static final Pattern CODE_OPTION = Pattern.compile("-[a-z]*c[a-z]*");

  /** By convention, names in capitals are environment variables, and others are local. */
  private static final Pattern READ = Pattern.compile("\\$\\{?([A-Z][A-Z0-9_]*+)(?!\\w)");

  private ShellCode() {}

  /** The environment variables that the code reads. */
  public static List<String> variables(String code) {
    return READ.matcher(code).results().map(match -> match.group(1)).distinct().toList();
  }

  /** Whether the code gives this variable a value somewhere. */
  public static boolean assigns(String code, String name) {
    return Pattern.compile(
            "(?<![\\w${-])"
                + name
                + "=|\\b(?:for|read)[ \\t][-\\w \\t]{0,200}(?<!\\w)"
                + name
                + "\\b")
        .matcher(code)
        .find();
  }

  public static List<String> of(List<Setup> setup) {
    return setup.stream()
        .map(SetupAction::from)
        .filter(action -> action.kind() == SetupAction.Kind.SHELL)
        .map(action -> Words.leadingText(action.words().get(0)))
        .toList();
  }

  public static List<String> of(Step step) {
    return Stream.concat(step.shellCode().stream(), inCommand(step.command()).stream()).toList();
  }

  /**
   * The code, if any, that follows a shell and its {@code -c}, also behind a program such as env.
   */
  public static List<String> inCommand(List<Word> command) {
    if (command.size() < 3 || !mayNameShell(command)) {
      return List.of();
    }
    return command.stream()
        .map(ShellCode::textOf)
        .dropWhile(word -> !SHELL.matcher(word).matches())
        .dropWhile(word -> !CODE_OPTION.matcher(word).matches())
        .skip(1)
        .dropWhile(word -> word.startsWith("-"))
        .limit(1)
        .toList();
  }

  /** Most commands name none, and are spared the patterns. */
  private static boolean mayNameShell(List<Word> command) {
    for (Word word : command) {
      List<WordPart> parts = Words.parts(word);
      if (parts.size() > 1 || Words.leadingText(word).endsWith("sh")) {
        return true;
      }
    }
    return false;
  }

  private static String textOf(Word word) {
    return Words.parts(word).stream()
        .map(part -> part.kind() == WordPart.Kind.TEXT ? part.value() : " ")
        .collect(Collectors.joining());
  }
}
