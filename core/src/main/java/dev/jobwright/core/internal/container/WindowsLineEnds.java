package dev.jobwright.core.internal.container;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the words that hold CR LF, also by way of a row or a declared variable. */
final class WindowsLineEnds implements Predicate<Word> {
  private final Set<String> variables = new HashSet<>();

  WindowsLineEnds(StepContext step) {
    for (Map<String, String> row : step.job().rows()) {
      row.forEach(
          (column, text) -> {
            if (text.contains("\r\n")) {
              variables.add(WordResolver.rowVariable(column));
            }
          });
    }
    for (Map<String, Word> env : List.of(step.job().env(), step.step().env())) {
      env.forEach(
          (name, value) -> {
            if (test(value)) {
              variables.add(name);
            }
          });
    }
  }

  @Override
  public boolean test(Word word) {
    return ContainerCall.hasWindowsLineEnd(word)
        || Words.parts(word).stream().anyMatch(this::isRead);
  }

  private boolean isRead(WordPart part) {
    return (part.kind() == WordPart.Kind.ENV && variables.contains(part.value()))
        || (part.kind() == WordPart.Kind.ROW
            && variables.contains(WordResolver.rowVariable(part.value())));
  }
}
