package dev.jobwright.cli.internal.files;

import dev.jobwright.sdk.internal.templates.StandardTemplates;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "templates",
    description = {
      "Writes copies of the standard templates for you to edit.",
      "Use your copies with --templates DIR."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TemplatesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description =
          "The directory to write into. A file that you have changed is never overwritten.")
  private Path folder;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    List<Path> written = StandardTemplates.writeTo(folder);
    written.forEach(file -> err.println("wrote " + file));
    if (written.isEmpty()) {
      err.println(folder + " has the standard templates already");
    }
    return 0;
  }
}
