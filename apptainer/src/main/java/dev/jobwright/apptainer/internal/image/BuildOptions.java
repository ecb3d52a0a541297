package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;

/** The options of {@code apptainer build} that give a definition its arguments and secrets. */
public final class BuildOptions {
  private BuildOptions() {}

  /** Needs Apptainer 1.2 or SingularityCE 4.0. */
  public static String argument(String name, String value, Report report) {
    if (!DefinitionSyntax.fitsLine(value)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "--build-arg " + name,
          "Apptainer cannot take a value with a line break, {{, or a blank at one end",
          "make it the argument's default in the image file");
    }
    // The option's value is read as a line of CSV.
    String pair = name + "=" + value;
    return "--build-arg="
        + (pair.matches("[^,\"]*") ? pair : '"' + pair.replace("\"", "\"\"") + '"');
  }

  /** The file's path must be absolute. */
  public static String secret(String id, String file, Report report) {
    if (file.contains(":")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "--secret " + id,
          "Apptainer cannot bind a path with a colon",
          "name a link to the file");
    }
    return "--bind=" + file + ":" + RunSteps.SECRETS + "/" + id + ":ro";
  }
}
