package dev.jobwright.condor.internal.statement;

/**
 * One statement of a submit file, ready to be printed.
 *
 * @param value in the syntax of submit files, with its macros
 * @param text the whole statement, which may have several lines
 */
public record SubmitCommand(Group group, String name, String value, String text) {
  /** The paragraphs of a submit file. Templates read their names, so those are API. */
  public enum Group {
    PROGRAM,
    LOGS,
    RESOURCES,
    FILES,
    POLICY,
    NATIVE
  }

  /**
   * Whether this is a {@code queue} or {@code if}, after which the order of statements is fixed.
   */
  public boolean beginsQueueSection() {
    return name.equalsIgnoreCase("queue") || name.equalsIgnoreCase("if");
  }
}
