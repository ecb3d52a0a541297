package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/**
 * Gets an argument that is only a colon past a launcher, which takes it for the start of another
 * program.
 */
public final class LoneColons {
  /** Drops the first character of each argument, and runs them. Any image's sh can. */
  private static final String UNMARK =
      "for word; do shift; set -- \"$@\" \"${word#_}\"; done; exec \"$@\"";

  private LoneColons() {}

  /** The command as it is, or with each word marked if one may be a colon. */
  static Command hidden(Command command, StepContext step) {
    for (Word word : command.words()) {
      if (mayBeColon(word, step)) {
        return marked(command);
      }
    }
    return command;
  }

  /** The command with a mark before each word, so that nothing outside takes one for its own. */
  public static Command marked(Command command) {
    return command
        .withWords(command.words().stream().map(Word.text("_")::append).toList())
        .prefixed(Words.texts("sh", "-c", UNMARK, "sh"));
  }

  /** Also through a variable or a row, as far as the job itself gives their values. */
  private static boolean mayBeColon(Word word, StepContext step) {
    if (word.asText().isPresent()) {
      return Words.leadingText(word).equals(":");
    }
    List<WordPart> parts = Words.parts(word);
    if (parts.size() != 1 || parts.get(0).kind() != WordPart.Kind.ENV) {
      return false;
    }
    String name = parts.get(0).value();
    Word declared = step.step().env().getOrDefault(name, step.job().env().get(name));
    return (declared != null && declared.asText().equals(Optional.of(":")))
        || step.job().rows().stream()
            .flatMap(row -> row.entrySet().stream())
            .anyMatch(
                cell ->
                    cell.getValue().equals(":")
                        && WordResolver.rowVariable(cell.getKey()).equals(name));
  }
}
