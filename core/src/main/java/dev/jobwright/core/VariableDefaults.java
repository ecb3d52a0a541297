package dev.jobwright.core;

import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Merges default variables with a job's own. Each may read those that are set before it. */
final class VariableDefaults {
  private VariableDefaults() {}

  /**
   * The job's variables keep their order, and follow the defaults so that they can read them. Only
   * a default that reads a variable which the job replaces comes later, right after that one.
   */
  static Map<String, Word> merge(
      String key, Map<String, Word> own, Map<String, Word> given, DefaultsMerge merge) {
    List<String> order = List.copyOf(given.keySet());
    Map<String, Word> waiting = new LinkedHashMap<>(given);
    waiting.keySet().removeIf(name -> !merge.takes(key + "." + name, !own.containsKey(name)));
    Map<String, Word> merged = new LinkedHashMap<>();
    Runnable addReady =
        () -> {
          for (String name : List.copyOf(waiting.keySet())) {
            Word value = Objects.requireNonNull(waiting.get(name));
            if (order.subList(0, order.indexOf(name)).stream()
                .filter(earlier -> own.containsKey(earlier) || waiting.containsKey(earlier))
                .allMatch(earlier -> merged.containsKey(earlier) || !reads(value, earlier))) {
              merged.put(name, value);
              waiting.remove(name);
            }
          }
        };
    addReady.run();
    own.forEach(
        (name, value) -> {
          merged.put(name, value);
          addReady.run();
        });
    return Copies.ordered(merged);
  }

  private static boolean reads(Word value, String variable) {
    return Words.parts(value).stream()
        .anyMatch(part -> part.kind() == WordPart.Kind.ENV && part.value().equals(variable));
  }
}
