package dev.jobwright.cli.internal.build;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One build of an image, by one kind of engine. */
interface ImageBuild {
  /** The file that the engine reads. */
  Artifacts render(Templates templates);

  /** Those of the rendering's warnings that this build does not take care of. */
  default List<Diagnostic> warnings(Artifacts recipe) {
    return recipe.warnings();
  }

  /** Reports what this engine cannot do with the request. */
  default void check(Report report) {}

  /** The command that builds from the rendered file at this path. */
  CommandLine line(Path recipe);

  /** The commands that follow once it has succeeded. */
  default List<CommandLine> laterLines() {
    return List.of();
  }

  /** Where the command runs. */
  Path directory();

  /** Puts the image in its place after the command has succeeded, and gives its name for a job. */
  String finish() throws IOException;

  /** Removes what the command has left unfinished. */
  default void discard() throws IOException {}
}
