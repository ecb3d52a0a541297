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
              .and(
                  kind(
                      "module",
                      "Run `module load` for these modules.",
                      SetupAction.Kind.MODULE,
                      CommandFormat.WORDS))
              .and(flag("modulePurge", "Run `module purge`.", Setup.modulePurge()))
              .and(
                  kind(
                      "moduleUse",
                      "Run `module use` for this directory.",
                      SetupAction.Kind.MODULE_USE,
                      PATH))
              .and(
                  kind(
                      "spack",
                      "Run `spack load` for these specs.",
                      SetupAction.Kind.SPACK,
                      Codecs.oneOrMore(Codecs.WORD)))
              .and(
                  flag(
                      "spackUnload",
                      "Run `spack unload --all`, so that no package stays loaded from the"
                          + " submitter's shell.",
                      Setup.spackUnload()))
              .and(
                  kind(
                      "spackEnv",
                      "Activate this Spack environment.",
                      SetupAction.Kind.SPACK_ENV,
                      Codecs.ONE_WORD))
              .and(
                  kind(
                      "conda",
                      "Activate the conda environment with this name or directory.",
                      SetupAction.Kind.CONDA,
                      Codecs.ONE_WORD))
              .and(
                  kind(
                      "venv",
                      "Activate the Python virtual environment in this directory.",
                      SetupAction.Kind.VENV,
                      PATH))
              .and(
                  kind(
                      "source",
                      "Source this shell file. Only the status of its last command counts.",
                      SetupAction.Kind.SOURCE,
                      PATH))
              .and(
                  kind(
                      "shell",
                      "Run this code in the job's own shell, so that its exports reach the steps.",
                      SetupAction.Kind.SHELL,
                      CODE))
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
