package dev.jobwright.cli;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.SchedulerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.ParseResult;

/** Explains why a command failed. Only a bug ends in a stack trace. */
final class Failure implements IExecutionExceptionHandler {
  @Override
  public int handleExecutionException(Exception problem, CommandLine command, ParseResult parsed)
      throws Exception {
    if (problem instanceof SchedulerException failed) {
      return ExitStatus.report(failed, command);
    } else if (problem instanceof RefusedException refused) {
      refused.diagnostics().forEach(printer(command));
    } else if (problem instanceof InvalidPathException failed) {
      return MisreadText.refuse("the path " + failed.getInput(), command.getErr());
    } else if (problem instanceof IOException failed) {
      command.getErr().println("error: " + describe(failed));
    } else if (problem instanceof UncheckedIOException failed) {
      command.getErr().println("error: " + describe(Objects.requireNonNull(failed.getCause())));
    } else {
      throw problem;
    }
    return ExitStatus.REFUSED;
  }

  /** A command that reads templates knows their files, so it prints its own diagnostics. */
  private static Consumer<Diagnostic> printer(CommandLine command) {
    for (Object mixin : command.getMixins().values()) {
      if (mixin instanceof InputOptions input) {
        return input::print;
      }
    }
    return command.getErr()::println;
  }

  /** Adds the cause to exceptions whose message is only a path. */
  private static String describe(IOException problem) {
    if (problem instanceof AccessDeniedException) {
      return problem.getMessage() + ": permission denied";
    } else if (problem instanceof FileAlreadyExistsException) {
      return problem.getMessage() + ": a file is in the way of this folder";
    } else if (problem instanceof NoSuchFileException) {
      return problem.getMessage() + ": no such file or folder";
    }
    return String.valueOf(problem.getMessage());
  }
}
