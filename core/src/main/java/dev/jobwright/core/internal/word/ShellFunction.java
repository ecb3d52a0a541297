package dev.jobwright.core.internal.word;

/** A bash function that a script defines once, however many steps call it. */
public record ShellFunction(String name, String definition) {
  /** A function under a comment of one line. The body's lines are indented here. */
  public static ShellFunction of(String name, String comment, String body) {
    return new ShellFunction(name, "# " + comment + "\n" + name + "() {\n" + body.indent(2) + "}");
  }
}
