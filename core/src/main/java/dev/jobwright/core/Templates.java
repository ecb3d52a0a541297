package dev.jobwright.core;

import dev.jobwright.core.internal.output.UserTemplates;

/**
 * Your own FreeMarker text for blocks of the generated files.
 *
 * <pre>{@code
 * Templates.standard().with(Templates.Block.STEPS, "date\n${content}date\n")
 * }</pre>
 *
 * A block sees {@code content} (the text it replaces, ending in a line break unless empty), {@code
 * jobName} (quoted for the shell) and {@code target} (such as {@code slurm}).
 */
public sealed interface Templates permits UserTemplates {
  /** The blocks that can be replaced. */
  enum Block {
    /** A script's first line. */
    SHEBANG,
    /** What the scheduler reads: the {@code #SBATCH} lines, or a submit file's commands. */
    DIRECTIVES,
    /** Set-up and the job's variables. */
    SETUP,
    /** The steps. */
    STEPS
  }

  /** No block replaced. */
  static Templates standard() {
    return UserTemplates.NONE;
  }

  /**
   * The same templates, with this block replaced.
   *
   * @throws RefusedException if the text is not valid FreeMarker
   */
  Templates with(Block block, String template);
}
