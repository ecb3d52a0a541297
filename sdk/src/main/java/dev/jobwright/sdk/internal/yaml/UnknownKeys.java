package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.check.Lookalike;
import java.util.Optional;
import java.util.Set;

/** Guesses what a user meant by a key that a mapping does not have. */
final class UnknownKeys {
  private UnknownKeys() {}

  /** A key at the wrong level is as common a mistake as a misspelt one. */
  static String remedy(String unknown, Mapping<?, ?> mapping, Reading at) {
    return Lookalike.anywhereIn(unknown)
        .map(found -> found.remedy(found.name()))
        .or(() -> oneLevelDown(unknown, mapping))
        .orElseGet(
            () ->
                at.keyBeside(unknown)
                        .map(key -> "if it belongs beside " + key + ", move it there; if not, ")
                        .orElse("")
                    + shortForOneLevelDown(unknown, mapping)
                        .orElseGet(() -> Codecs.suggestion(unknown, mapping.allNames())));
  }

  private static Optional<String> oneLevelDown(String unknown, Mapping<?, ?> mapping) {
    return mapping.ownNames().stream()
        .filter(key -> namesUnder(key, mapping).contains(unknown))
        .findFirst()
        .map(key -> "move it under " + key);
  }

  /** Such as {@code cpus} for {@code resources.cpusPerTask}. */
  private static Optional<String> shortForOneLevelDown(String unknown, Mapping<?, ?> mapping) {
    if (unknown.length() <= 2
        || mapping.ownNames().stream().anyMatch(key -> key.startsWith(unknown))) {
      return Optional.empty();
    }
    for (String key : mapping.ownNames()) {
      for (String inner : namesUnder(key, mapping)) {
        if (inner.startsWith(unknown)) {
          return Optional.of("did you mean " + inner + ", under " + key + "?");
        }
      }
    }
    return Optional.empty();
  }

  private static Set<String> namesUnder(String key, Mapping<?, ?> mapping) {
    return mapping.codecOf(key).orElseThrow().actual() instanceof Mapping<?, ?> inner
        ? inner.ownNames()
        : Set.of();
  }
}
