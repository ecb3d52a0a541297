package dev.jobwright.core.internal.word;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.List;

/** A shell function that a script defines once, however many steps call it. */
public record ShellFunction(String name, String definition) {
  /** Reads the function from the {@code .sh} file of its name. */
  public static ShellFunction load(ResourceFiles files, String name) {
    return new ShellFunction(name, files.shell(name + ".sh"));
  }

  /** The function with a placeholder of its file, such as {@code SCHEDULER_JOB_ID}, filled in. */
  public ShellFunction with(String placeholder, String code) {
    if (!definition.contains(placeholder)) {
      throw new IllegalArgumentException(name + " has no " + placeholder);
    }
    return new ShellFunction(name, definition.replace(placeholder, code));
  }

  /** The same, for a placeholder that is a whole line of the body. Empty code removes the line. */
  public ShellFunction withLines(String placeholder, String code) {
    return with("  " + placeholder + "\n", code.indent(2));
  }

  /** The function under another name, so that one script can hold two variants of it. */
  public ShellFunction renamed(String other) {
    return new ShellFunction(other, with(name + "() {", other + "() {").definition());
  }

  /** The line of bash that calls the function. */
  public String call(List<Word> arguments) {
    return arguments.isEmpty() ? name : name + " " + Shell.BASH.words(arguments);
  }
}
