package dev.jobwright.cli.internal.files;

import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "render", description = "Generates a batch script, submit file or Dockerfile.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RenderCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The job, workflow or image file.")
  private Path file;

  @Option(
      names = "--to",
      paramLabel = "TARGET",
      description =
          "What to generate. One of: ${COMPLETION-CANDIDATES}. By default the site's"
              + " scheduler.")
  private @Nullable Target target;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Writes all generated files into this directory, instead of printing the main one.")
  private @Nullable Path folder;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    Artifacts artifacts = input.renderer().render(file, input.target(target));
    artifacts.warnings().forEach(input::print);
    input.warnOfUnreadParameters();
    if (folder != null) {
      artifacts.writeTo(folder);
      for (Artifact written : artifacts.files()) {
        err.println("wrote " + folder.resolve(written.name()));
      }
      return 0;
    }
    spec.commandLine().getOut().print(artifacts.main().text());
    artifacts.files().stream()
        .skip(1)
        .forEach(
            other ->
                err.println(
                    "warning: "
                        + other.name()
                        + " is needed too\n  fix: write all files with --out DIR"));
    return 0;
  }
}
