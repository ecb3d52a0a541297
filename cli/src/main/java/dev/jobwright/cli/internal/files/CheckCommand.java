package dev.jobwright.cli.internal.files;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Target;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "Prints the errors, warnings and notes for files.",
      "Exits 1 if there is an error."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "The job, workflow or image files.")
  private List<Path> files;

  @Option(
      names = "--to",
      paramLabel = "TARGET",
      description =
          "The target to check for. One of: ${COMPLETION-CANDIDATES}. By default the"
              + " site's scheduler.")
  private @Nullable Target target;

  @Mixin private InputOptions input;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    Renderer renderer = input.renderer();
    int status = 0;
    for (Path file : files) {
      List<Diagnostic> found = renderer.check(file, input.target(target));
      found.forEach(input::print);
      if (found.stream().anyMatch(Diagnostic::isError)) {
        status = ExitStatus.REFUSED;
      } else {
        err.println(file + ": ok");
      }
    }
    if (status == 0) {
      input.warnOfUnreadParameters();
    }
    return status;
  }
}
