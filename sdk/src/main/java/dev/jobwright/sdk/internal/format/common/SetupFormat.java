package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The items of {@code setup}. */
public final class SetupFormat {

  private static final Codec<List<Word>> CODE =
      Codecs.RAW.map(
          code -> Words.texts(Require.notBlank("", code)),
          words -> Words.leadingText(words.get(0)));

  private static final Codec<List<Word>> PATH = Codecs.PATH.map(List::of, words -> words.get(0));

  public static final Codec<List<Setup>> SETUP =
      Codecs.oneOrMore(
          Mapping.from(Setup.modulePurge())
              .and(kind("module", "Modules to load.", SetupAction.Kind.MODULE, CommandFormat.WORDS))
              .and(flag("modulePurge", "Unloads every module.", Setup.modulePurge()))
              .and(
                  kind(
                      "moduleUse",
                      "A folder of module files to add.",
                      SetupAction.Kind.MODULE_USE,
                      PATH))
              .and(
                  kind(
                      "spack",
                      "Spack specs to load.",
                      SetupAction.Kind.SPACK,
                      Codecs.oneOrMore(Codecs.WORD)))
              .and(flag("spackUnload", "Unloads every Spack package.", Setup.spackUnload()))
              .and(
                  kind(
                      "spackEnv",
                      "A Spack environment to activate.",
                      SetupAction.Kind.SPACK_ENV,
                      Codecs.ONE_WORD))
              .and(
                  kind(
                      "conda",
                      "A conda environment to activate, by name or folder.",
                      SetupAction.Kind.CONDA,
                      Codecs.ONE_WORD))
              .and(
                  kind(
                      "venv",
                      "The folder of a Python virtual environment.",
                      SetupAction.Kind.VENV,
                      PATH))
              .and(kind("source", "A shell file to read.", SetupAction.Kind.SOURCE, PATH))
              .and(kind("shell", "Shell code, never touched.", SetupAction.Kind.SHELL, CODE))
              .exactlyOneOf(
                  "module",
                  "modulePurge",
                  "moduleUse",
                  "spack",
                  "spackUnload",
                  "spackEnv",
                  "conda",
                  "venv",
                  "source",
                  "shell"));

  private SetupFormat() {}

  private static UnaryOperator<Mapping<Setup, Setup>> kind(
      String name, String description, SetupAction.Kind kind, Codec<List<Word>> codec) {
    return mapping ->
        mapping.key(
            name,
            description,
            codec,
            setup -> words(setup, kind),
            (placeholder, words) -> SetupAction.of(kind, words));
  }

  private static Optional<List<Word>> words(Setup setup, SetupAction.Kind kind) {
    return Optional.of(SetupAction.from(setup))
        .filter(action -> action.kind() == kind)
        .map(SetupAction::words);
  }

  /** A key for a step that takes no words. */
  private static UnaryOperator<Mapping<Setup, Setup>> flag(
      String name, String description, Setup step) {
    return mapping ->
        mapping.key(
            name,
            description,
            Codecs.FLAG,
            setup -> Optional.of(true).filter(on -> setup.equals(step)),
            (placeholder, on) -> {
              if (!on) {
                throw Require.invalid(
                    "", "a set-up step that is turned off does nothing", "remove the step");
              }
              return step;
            });
  }
}
