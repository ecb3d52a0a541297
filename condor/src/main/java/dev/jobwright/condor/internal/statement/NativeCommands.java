package dev.jobwright.condor.internal.statement;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.condor.internal.syntax.ContinuedLines;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A job's native statements: finds them by name, and merges them with the typed commands. */
public final class NativeCommands {
  /** The commands in which a native expression joins the typed one, and the operator. */
  private static final Map<String, String> JOINED =
      Map.of(
          "requirements", "&&",
          "require_gpus", "&&",
          "periodic_hold", "||",
          "periodic_release", "||",
          "periodic_remove", "||");

  private final List<NativeCommand> commands;

  public NativeCommands(List<NativeCommand> commands) {
    this.commands = commands;
  }

  /** The last statement that sets a command, under any of its names. */
  public Optional<NativeCommand> find(String key) {
    return commands.stream()
        .filter(command -> CommandTable.key(command.name()).equals(key))
        .reduce((earlier, later) -> later);
  }

  public boolean hasAny(String... keys) {
    return Arrays.stream(keys).anyMatch(key -> find(key).isPresent());
  }

  public boolean has(String key, String value) {
    return find(key).filter(command -> command.value().equalsIgnoreCase(value)).isPresent();
  }

  /** Whether they say what runs, so that the job needs no step. */
  public boolean namesProgram() {
    return hasAny(
        "executable", "shell", "docker_image", "container_image", "grid_resource", "include");
  }

  /** The typed commands that no native one replaces, then the native statements. */
  public List<SubmitCommand> merge(List<CommandList.Command> typed, Report report) {
    Set<String> setFromStart =
        commands.stream()
            .takeWhile(command -> !CommandTable.isKeyword(command))
            .map(command -> CommandTable.key(command.name()))
            .collect(Collectors.toSet());
    Map<String, CommandList.Command> asked = new HashMap<>();
    List<SubmitCommand> merged = new ArrayList<>();
    for (CommandList.Command command : typed) {
      String key = CommandTable.key(command.name());
      if (!command.field().isEmpty() || JOINED.containsKey(key)) {
        asked.put(key, command);
      }
      if (!setFromStart.contains(key)) {
        merged.add(
            new SubmitCommand(
                command.group(),
                command.name(),
                command.value(),
                assignment(command.name(), command.value())));
      }
    }

    for (NativeCommand command : commands) {
      String key = CommandTable.key(command.name());
      CommandList.Command other =
          CommandTable.commandBehind(key).map(asked::get).orElse(asked.get(key));
      String value = other == null ? command.value() : combine(other, command, report);
      merged.add(
          new SubmitCommand(
              SubmitCommand.Group.NATIVE, command.name(), value, text(command, value)));
    }
    return merged;
  }

  private static String combine(CommandList.Command typed, NativeCommand command, Report report) {
    String operator = JOINED.get(typed.name());
    if (operator != null) {
      return command.value().isEmpty()
          ? typed.value()
          : "(" + command.value() + ") " + operator + " (" + typed.value() + ")";
    }
    if (!command.value().equals(typed.value())) {
      report.error(
          CoreCode.CONFLICT,
          NativeCommandCheck.field(command),
          typed.field() + " already sets " + typed.name() + " = " + typed.value(),
          "keep one of the two");
    }
    return command.value();
  }

  private static String assignment(String name, String value) {
    String statement = name + " = " + value;
    return name.equalsIgnoreCase("arguments")
        ? ContinuedLines.wrapOptions(statement)
        : ContinuedLines.wrap(statement);
  }

  private static String text(NativeCommand command, String value) {
    if (CommandTable.isKeyword(command)) {
      return (command.name().toLowerCase(Locale.ROOT) + " " + value).trim();
    }
    if (!value.contains("\n") && !value.endsWith("\\")) {
      return assignment(command.name(), value).trim();
    }
    String end = "end";
    while (value.contains("@" + end)) {
      end += "0";
    }
    // Before @=, HTCondor reads MY.Name but not +Name.
    return command.name().replace("+", "MY.") + " @=" + end + "\n" + value + "\n@" + end;
  }
}
