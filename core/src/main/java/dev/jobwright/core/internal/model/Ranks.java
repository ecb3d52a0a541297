package dev.jobwright.core.internal.model;

import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Finds the words of a step that differ between its tasks, because they read a rank. */
public final class Ranks {
  private Ranks() {}

  public static boolean isRank(WordPart.Kind kind) {
    return kind == WordPart.Kind.TASK_RANK
        || kind == WordPart.Kind.TASK_LOCAL_RANK
        || kind == WordPart.Kind.NODE_RANK;
  }

  /** Whether the word itself holds a rank. */
  public static boolean areIn(Word word) {
    for (WordPart part : Words.parts(word)) {
      if (isRank(part.kind())) {
        return true;
      }
    }
    return false;
  }

  /** Whether the word holds a rank, itself or through one of the step's variables. */
  public static boolean areIn(Word word, Step step) {
    return areIn(word) || readsAny(word, env(step).keySet());
  }

  /**
   * The step's variables that each task has to set for itself. No value reads another of them: that
   * one's value is written in.
   */
  public static Map<String, Word> env(Step step) {
    if (step.env().isEmpty()) {
      return Map.of();
    }
    Map<String, Word> own = new LinkedHashMap<>();
    step.env()
        .forEach(
            (name, given) -> {
              Word value = own.isEmpty() ? given : Words.withValues(given, own);
              // An earlier one has to read the value from before this assignment.
              if (areIn(value)
                  || readsAny(given, own.keySet())
                  || own.values().stream().anyMatch(earlier -> readsAny(earlier, Set.of(name)))) {
                own.put(name, value);
              }
            });
    return own;
  }

  /** The step's other variables, which the job's shell sets once for all tasks. */
  public static Map<String, Word> sharedEnv(Step step) {
    Set<String> own = env(step).keySet();
    if (own.isEmpty()) {
      return step.env();
    }
    Map<String, Word> shared = new LinkedHashMap<>(step.env());
    shared.keySet().removeAll(own);
    return shared;
  }

  private static boolean readsAny(Word word, Set<String> variables) {
    return !variables.isEmpty()
        && Words.parts(word).stream()
            .anyMatch(part -> part.kind() == WordPart.Kind.ENV && variables.contains(part.value()));
  }
}
