package dev.jobwright.core.internal.script;

import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;

/** The shell functions through which a set-up step has its effect, or stops the job. */
final class SetupHelpers {
  static final ShellFunction FIND_MODULE = load("find_module");
  static final ShellFunction LOAD_MODULES = load("load_modules");
  static final ShellFunction PURGE_MODULES = load("purge_modules");
  static final ShellFunction USE_MODULES = load("use_modules");
  static final ShellFunction FIND_SPACK = load("find_spack");
  static final ShellFunction ACTIVATE_CONDA = load("activate_conda");
  static final ShellFunction ACTIVATE_VENV = load("activate_venv");

  private SetupHelpers() {}

  /** The function, and any that it calls. */
  static List<ShellFunction> neededFor(ShellFunction function) {
    return List.of(LOAD_MODULES, PURGE_MODULES, USE_MODULES).contains(function)
        ? List.of(function, FIND_MODULE)
        : List.of(function);
  }

  private static ShellFunction load(String name) {
    return ShellFunction.load(ScriptTemplates.FILES, name);
  }
}
