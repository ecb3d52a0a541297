package dev.jobwright.core.internal.host;

import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.run.CommandResult;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;

/** Runs a program of the user's, which may not be safe to run twice or in another directory. */
final class UserCommand {
  private static final String FUNCTION =
      ResourceFiles.of(file -> UserCommand.class.getResourceAsStream(file)).shell("run_program.sh");

  private UserCommand() {}

  static CommandResult run(Transport host, List<String> command) {
    if (command.isEmpty() || command.get(0).isEmpty()) {
      throw Require.invalid("command", "it names no program", "give a program and its arguments");
    }
    if (command.stream().anyMatch(word -> word.indexOf('\0') >= 0)) {
      throw Require.invalid(
          "command", "an argument holds a NUL, which no program can be given", "remove it");
    }
    String words = Shell.BASH.words(Words.texts(command));
    Reply reply =
        host.run(
            Call.of(command.get(0), FUNCTION + "\nrun_program " + words)
                .describedAs(words)
                .creatingDirectory());
    if (reply.status() == Reply.LOST) {
      throw SchedulerException.permanent(
          reply.complaint() + "\nIt may have run, wholly or partly.");
    }
    if (reply.isLost()) {
      throw reply.failure();
    }
    if (reply.out().isEmpty()) {
      throw SchedulerException.permanent(
          reply.command() + " was not started: " + reply.err().strip());
    }
    return CommandResult.of(reply.status(), reply.out().substring(1), reply.err());
  }
}
