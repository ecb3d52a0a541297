package dev.jobwright.core.internal.model;

import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;

/** The one implementation of {@link Setup}. */
public record SetupAction(Kind kind, List<Word> words) implements Setup {
  /** What the words are for. */
  public enum Kind {
    MODULE,
    MODULE_PURGE,
    MODULE_USE,
    SPACK,
    SPACK_UNLOAD,
    SPACK_ENV,
    CONDA,
    VENV,
    SOURCE,
    SHELL
  }

  public SetupAction {
    words = List.copyOf(words);
  }

  public static SetupAction of(Kind kind, List<Word> words) {
    if (words.isEmpty()) {
      throw Require.invalid(
          "setup", "there is nothing to load", "name at least one, or leave it out");
    }
    words.forEach(word -> Require.notEmpty("setup", word));
    return new SetupAction(kind, words);
  }

  public static SetupAction from(Setup setup) {
    return (SetupAction) setup;
  }

  /** Shell code is left out, since it may set variables. */
  @Override
  public String toString() {
    return Spelling.of(kind.name()) + (kind == Kind.SHELL || words.isEmpty() ? "" : " " + words);
  }

  /** The folder that it reads, if that is given by a relative path. */
  public Optional<Word> relativeFolder() {
    boolean namesFolder =
        switch (kind) {
          case VENV, MODULE_USE -> true;
          case CONDA, SPACK_ENV -> words.get(0).toString().contains("/");
          default -> false;
        };
    return namesFolder ? Optional.of(words.get(0)).filter(Words::isRelative) : Optional.empty();
  }
}
