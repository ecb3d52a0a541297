package dev.jobwright.cli;

import dev.jobwright.cli.internal.console.Verbosity;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionStrategy;
import picocli.CommandLine.ParseResult;

/** Runs the command that was called, with the options that all commands share. */
final class Execution implements IExecutionStrategy {
  @Override
  public int execute(ParseResult parsed) {
    CommandLine line = parsed.commandSpec().commandLine();
    String directory = System.getProperty("user.dir");
    if (MisreadText.is(directory) && hasRelativePath(parsed)) {
      return MisreadText.refuse("the current directory " + directory, line.getErr());
    }
    Verbosity verbosity = line.<Main>getCommand().verbose ? new Verbosity(line.getErr()) : null;
    try {
      return new CommandLine.RunLast().execute(parsed);
    } finally {
      if (verbosity != null) {
        verbosity.close();
      }
    }
  }

  /** Java resolves such a path against the directory's name as it has read it. */
  private static boolean hasRelativePath(ParseResult parsed) {
    return parsed.matchedArgs().stream()
            .filter(argument -> List.of(argument.auxiliaryTypes()).contains(Path.class))
            .flatMap(argument -> argument.stringValues().stream())
            .anyMatch(path -> !Path.of(path).isAbsolute())
        || parsed.subcommands().stream().anyMatch(Execution::hasRelativePath);
  }
}
