package dev.jobwright.core;

import dev.jobwright.core.internal.output.UserTemplates;
import java.util.Optional;
import java.util.function.Function;

/**
 * Your own FreeMarker templates, for whole outputs or for blocks of them. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * Templates.standard().with(Templates.Output.SLURM, Files.readString(Path.of("slurm.ftl")))
 * Templates.standard().with(Templates.Block.STEPS, "date\n${content}date\n")
 * }</pre>
 *
 * {@code jobwright templates --out DIR} writes the standard templates to start from. The manual's
 * page on templates lists the values that each can read.
 *
 * <p>A block sees {@code content} (the text it replaces, ending in a line break unless empty),
 * {@code jobName} (quoted for the shell) and {@code target} (such as {@code slurm}).
 */
public sealed interface Templates permits UserTemplates {
  /** The outputs whose whole template can be replaced. More may be added. */
  enum Output {
    /** A script for Slurm. */
    SLURM,
    /** An HTCondor submit file. */
    CONDOR,
    /** A script that needs only bash, which is also what the local scheduler runs. */
    SHELL,
    /** An image's Dockerfile. */
    DOCKERFILE,
    /** The command that runs a job's step in Podman or Docker. */
    PODMAN,
    /** The command that runs a job's step through Wi4MPI. */
    WI4MPI,
    /** An image's definition file for Apptainer. */
    APPTAINER_DEF,
    /** A script for Grid Engine. */
    GRIDENGINE,
    /** A script for PBS. */
    PBS
  }

  /** The blocks that can be replaced. */
  enum Block {
    /** A script's first line. */
    SHEBANG,
    /** What the scheduler reads: a batch script's directives, or a submit file's commands. */
    DIRECTIVES,
    /** Set-up and the job's variables. */
    SETUP,
    /** The steps. */
    STEPS
  }

  /** Nothing replaced. */
  static Templates standard() {
    return UserTemplates.NONE;
  }

  /**
   * The same templates, with this block replaced.
   *
   * @throws RefusedException if the text is not valid FreeMarker, or reads the clock or a file
   */
  Templates with(Block block, String template);

  /**
   * The same templates, with the whole template of this output replaced. It quotes each plain value
   * that it prints.
   *
   * @throws RefusedException if the text is not valid FreeMarker, or reads the clock or a file
   */
  default Templates with(Output output, String template) {
    return UserTemplates.of(this).withOutput(output, template);
  }

  /**
   * The same templates, with this text for {@code ${params.NAME}}. Only the template of a whole
   * output can read it.
   */
  default Templates withParameter(String name, String text) {
    return UserTemplates.of(this).withValue(name, text);
  }

  /**
   * The same templates, with a function that gets NAME for each {@code ${params.NAME}} that {@link
   * #withParameter} has not set. It replaces an earlier function, and must be thread-safe if the
   * templates are shared.
   */
  default Templates withParameterLookup(Function<String, Optional<String>> lookup) {
    return UserTemplates.of(this).withLookup(lookup);
  }
}
