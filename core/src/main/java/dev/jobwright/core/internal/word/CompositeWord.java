package dev.jobwright.core.internal.word;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The one implementation of {@link Word}. No text part is empty, and no two are adjacent. */
public record CompositeWord(List<WordPart> parts) implements Word {
  public CompositeWord {
    parts = List.copyOf(merged(parts));
  }

  @Override
  public Word append(Word next) {
    return new CompositeWord(Copies.plusAll(parts, Words.parts(next)));
  }

  @Override
  public Optional<String> asText() {
    return parts.isEmpty() || (parts.size() == 1 && parts.get(0).kind() == WordPart.Kind.TEXT)
        ? Optional.of(Words.leadingText(this))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return WordSyntax.format(this);
  }

  private static List<WordPart> merged(List<WordPart> parts) {
    if (parts.size() == 1 && !parts.get(0).value().isEmpty()) {
      return parts;
    }
    List<WordPart> merged = new ArrayList<>(parts.size());
    for (WordPart part : parts) {
      int last = merged.size() - 1;
      if (part.kind() != WordPart.Kind.TEXT) {
        merged.add(part);
      } else if (last >= 0 && merged.get(last).kind() == WordPart.Kind.TEXT) {
        merged.set(last, WordPart.text(merged.get(last).value() + part.value()));
      } else if (!part.value().isEmpty()) {
        merged.add(part);
      }
    }
    return merged;
  }
}
