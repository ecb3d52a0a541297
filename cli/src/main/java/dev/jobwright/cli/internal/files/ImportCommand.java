package dev.jobwright.cli.internal.files;

import dev.jobwright.core.Imported;
import dev.jobwright.sdk.Importer;
import dev.jobwright.sdk.SpecFiles;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = {
      "Converts a batch script or a submit file to a job file.",
      "The job file goes to standard output."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ImportCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "A Slurm, Grid Engine or PBS script, or an HTCondor submit file.")
  private Path file;

  @Override
  public Integer call() {
    Imported imported = Importer.create().read(file);
    imported.warnings().forEach(spec.commandLine().getErr()::println);
    spec.commandLine().getOut().print(SpecFiles.toYaml(imported.job()));
    return 0;
  }
}
