package dev.jobwright.core;

import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Objects;

/**
 * Prepares the environment before a job's steps run. Set-up steps run in order, in the job's own
 * shell, and one that fails stops the job.
 */
public sealed interface Setup permits SetupAction {
  /** {@code module load}, with Lmod or Environment Modules. */
  static Setup modules(String... names) {
    return SetupAction.of(SetupAction.Kind.MODULE, Words.texts(names));
  }

  /** {@code module purge}: unloads every module. */
  static Setup modulePurge() {
    return new SetupAction(SetupAction.Kind.MODULE_PURGE, List.of());
  }

  /** {@code module use}: adds a directory of module files. */
  static Setup moduleUse(String directory) {
    return moduleUse(Word.text(directory));
  }

  /** {@code module use}: adds a directory of module files. */
  static Setup moduleUse(Word directory) {
    Objects.requireNonNull(directory, "directory");
    return SetupAction.of(SetupAction.Kind.MODULE_USE, List.of(directory));
  }

  /** {@code spack load}. Spack is found through {@code SPACK_ROOT} or on the {@code PATH}. */
  static Setup spack(String... specs) {
    return SetupAction.of(SetupAction.Kind.SPACK, Words.texts(specs));
  }

  /** {@code spack unload --all}: unloads every Spack package, such as those of the submitter. */
  static Setup spackUnload() {
    return new SetupAction(SetupAction.Kind.SPACK_UNLOAD, List.of());
  }

  /** {@code spack env activate}, by name or directory. */
  static Setup spackEnv(String environment) {
    return spackEnv(Word.text(environment));
  }

  /** {@code spack env activate}, by name or directory. */
  static Setup spackEnv(Word environment) {
    Objects.requireNonNull(environment, "environment");
    return SetupAction.of(SetupAction.Kind.SPACK_ENV, List.of(environment));
  }

  /**
   * {@code conda activate}, by name or directory. Conda is found through {@code CONDA_EXE} or on
   * the {@code PATH}.
   */
  static Setup conda(String environment) {
    return conda(Word.text(environment));
  }

  /** {@code conda activate}, by name or directory. */
  static Setup conda(Word environment) {
    Objects.requireNonNull(environment, "environment");
    return SetupAction.of(SetupAction.Kind.CONDA, List.of(environment));
  }

  /** Activates the Python virtual environment in this directory. */
  static Setup venv(String directory) {
    return venv(Word.text(directory));
  }

  /** Activates the Python virtual environment in this directory. */
  static Setup venv(Word directory) {
    Objects.requireNonNull(directory, "directory");
    return SetupAction.of(SetupAction.Kind.VENV, List.of(directory));
  }

  /** Reads a shell file into the job's shell. The job stops if the file's last command fails. */
  static Setup source(String file) {
    return source(Word.text(file));
  }

  /** Reads a shell file into the job's shell. The job stops if the file's last command fails. */
  static Setup source(Word file) {
    Objects.requireNonNull(file, "file");
    return SetupAction.of(SetupAction.Kind.SOURCE, List.of(file));
  }

  /** Shell code, written into the script untouched. The steps see the variables that it exports. */
  static Setup shell(String code) {
    return SetupAction.of(SetupAction.Kind.SHELL, Words.texts(Require.notBlank("setup", code)));
  }
}
