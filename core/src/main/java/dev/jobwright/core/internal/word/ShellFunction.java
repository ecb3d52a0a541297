package dev.jobwright.core.internal.word;

import dev.jobwright.core.internal.util.ResourceFiles;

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

  /** A function under a comment of one line. The body's lines are indented here. */
  public static ShellFunction of(String name, String comment, String body) {
    return new ShellFunction(name, "# " + comment + "\n" + name + "() {\n" + body.indent(2) + "}");
  }
}
