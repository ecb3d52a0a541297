package dev.jobwright.cli.internal.console;

import java.io.PrintWriter;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Explains a wrong call in a few lines. picocli would bury the message under the whole help. */
public final class WrongCall implements IParameterExceptionHandler {
  /** Both take a scheduler's name, so people type one for the other. */
  private static final Map<String, String> CONFUSED = Map.of("--to", "--on", "--on", "--to");

  @Override
  public int handleParseException(ParameterException problem, String[] args) {
    CommandLine command = problem.getCommandLine();
    PrintWriter err = command.getErr();
    String name = command.getCommandSpec().qualifiedName();
    err.println(problem.getMessage());
    if (problem instanceof UnmatchedArgumentException unmatched) {
      for (String argument : unmatched.getUnmatched()) {
        String typed = argument.split("=", 2)[0];
        String meant = CONFUSED.get(typed);
        if (meant != null && command.getCommandSpec().optionsMap().containsKey(meant)) {
          err.println("  fix: " + name + " takes " + meant + ", not " + typed);
          return CommandLine.ExitCode.USAGE;
        }
      }
    }
    if (!UnmatchedArgumentException.printSuggestions(problem, err)
        && !command.getSubcommands().isEmpty()) {
      command.usage(err);
    } else {
      err.println("See \"" + name + " --help\".");
    }
    return CommandLine.ExitCode.USAGE;
  }
}
