package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A job's native statements: checks them, and lays them out together with the typed commands. */
public final class NativeCommands {
  /** The commands in which a native expression joins the typed one, and the operator. */
  private static final Map<String, String> JOINED =
      Map.of(
          "requirements", "&&",
          "require_gpus", "&&",
          "periodic_hold", "||",
          "periodic_release", "||",
          "periodic_remove", "||");

  private static final Pattern REFERENCE =
      Pattern.compile("(?:\\$\\w*+\\(|\\bdefined\\s++)([^()$]*+)");

  private final List<NativeCommand> commands;

  public NativeCommands(List<NativeCommand> commands) {
    this.commands = commands;
  }

  /** The last statement that sets a command, under any of its names. */
  Optional<NativeCommand> find(String key) {
    return commands.stream()
        .filter(command -> CommandTable.key(command.name()).equals(key))
        .reduce((earlier, later) -> later);
  }

  public boolean hasAny(String... keys) {
    return Arrays.stream(keys).anyMatch(key -> find(key).isPresent());
  }

  boolean has(String key, String value) {
    return find(key).filter(command -> command.value().equalsIgnoreCase(value)).isPresent();
  }

  /** Whether they say what runs, so that the job needs no step. */
  boolean nameProgram() {
    return hasAny(
        "executable", "shell", "docker_image", "container_image", "grid_resource", "include");
  }

  /** Reports statements that {@code condor_submit} would refuse, or pass over in silence. */
  void check(Report report) {
    Set<String> referenced = new HashSet<>();
    for (NativeCommand command : commands) {
      REFERENCE
          .matcher(command.value().toLowerCase(Locale.ROOT))
          .results()
          .forEach(match -> referenced.addAll(List.of(match.group(1).split("\\W+", -1))));
    }
    int openConditions = 0;
    for (NativeCommand command : commands) {
      String key = CommandTable.key(command.name());
      report.text(field(command), command.value());
      checkLines(command, report);
      checkValue(command, report);
      openConditions += key.equals("if") ? 1 : key.equals("endif") ? -1 : 0;
      if (!CommandTable.isKeyword(command)
          && !CommandTable.isKnown(key)
          && !referenced.contains(key)) {
        report.warning(
            CoreCode.UNKNOWN_OPTION,
            field(command),
            "condor_submit has no command " + command.name() + ", and nothing reads it as a macro",
            CommandTable.nearest(key)
                .map(name -> "did you mean " + name + "?")
                .orElse("put a custom attribute under condor.attributes"));
      }
    }
    if (openConditions != 0) {
      report.error(
          CoreCode.INVALID_VALUE, "condor.commands", "if and endif do not pair", "close each if");
    }
  }

  /** All lines: the typed commands that stay, then the native statements. */
  List<String> merge(List<CommandList.Command> typed, Report report) {
    Set<String> setFromStart =
        commands.stream()
            .takeWhile(command -> !CommandTable.isKeyword(command))
            .map(command -> CommandTable.key(command.name()))
            .collect(Collectors.toSet());
    Map<String, CommandList.Command> asked = new HashMap<>();
    List<String> lines = new ArrayList<>();
    int group = 0;
    for (CommandList.Command command : typed) {
      String key = CommandTable.key(command.name());
      if (!command.field().isEmpty() || JOINED.containsKey(key)) {
        asked.put(key, command);
      }
      if (!setFromStart.contains(key)) {
        if (command.group() != group && !lines.isEmpty()) {
          lines.add("");
        }
        group = command.group();
        lines.add(command.name() + " = " + command.value());
      }
    }
    if (!lines.isEmpty() && !commands.isEmpty()) {
      lines.add("");
    }
    for (NativeCommand command : commands) {
      String key = CommandTable.key(command.name());
      CommandList.Command other =
          CommandTable.commandBehind(key).map(asked::get).orElse(asked.get(key));
      lines.add(line(command, other == null ? command.value() : beside(other, command, report)));
    }
    return lines;
  }

  private static String beside(CommandList.Command typed, NativeCommand command, Report report) {
    String operator = JOINED.get(typed.name());
    if (operator != null) {
      return command.value().isEmpty()
          ? typed.value()
          : "(" + command.value() + ") " + operator + " (" + typed.value() + ")";
    }
    if (!command.value().equals(typed.value())) {
      report.error(
          CoreCode.CONFLICT,
          field(command),
          typed.field() + " already sets " + typed.name() + " = " + typed.value(),
          "keep one of the two");
    }
    return command.value();
  }

  private static String line(NativeCommand command, String value) {
    if (CommandTable.isKeyword(command)) {
      return (command.name().toLowerCase(Locale.ROOT) + " " + value).trim();
    }
    if (!value.contains("\n") && !value.endsWith("\\")) {
      return (command.name() + " = " + value).trim();
    }
    String end = "end";
    while (value.contains("@" + end)) {
      end += "0";
    }
    // The short spelling of an attribute is not read before @=.
    return command.name().replace("+", "MY.") + " @=" + end + "\n" + value + "\n@" + end;
  }

  /** A value must not run on into the next statement, nor hold statements of its own. */
  private static void checkLines(NativeCommand command, Report report) {
    String value = command.value();
    List<String> lines = value.lines().map(String::trim).toList();
    boolean isItemList =
        CommandTable.isQueue(command)
            && lines.size() > 1
            && lines.get(0).contains("(")
            && lines.get(lines.size() - 1).equals(")")
            && lines.stream().filter(line -> line.startsWith(")")).count() == 1;
    if (lines.stream().anyMatch(line -> line.endsWith("\\"))
        || (CommandTable.isKeyword(command) && lines.size() > 1 && !isItemList)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field(command),
          "the value has a line break or a last backslash that would change the next statement",
          "write it on one line; end the items of a queue with ) on a line of its own");
    }
  }

  private static void checkValue(NativeCommand command, Report report) {
    String value = command.value();
    if (value.isEmpty() || value.contains("$")) {
      return;
    }
    Optional<CommandTable.Entry> entry = CommandTable.find(command.name());
    List<String> choices = entry.map(CommandTable.Entry::choices).orElse(List.of());
    if (!choices.isEmpty() && !choices.contains(value.toLowerCase(Locale.ROOT))) {
      report.error(
          CoreCode.INVALID_VALUE,
          field(command),
          "condor_submit does not take " + Report.quote(value) + " here",
          "write one of " + String.join(", ", choices));
    }
    if (entry.filter(CommandTable.Entry::isExpression).isPresent()
        || CommandTable.key(command.name()).startsWith("+")) {
      try {
        ClassAdSyntax.parse(value);
      } catch (RefusedException e) {
        Diagnostic cause = e.diagnostics().get(0);
        report.error(CoreCode.INVALID_VALUE, field(command), cause.message(), cause.remedy());
      }
    }
  }

  private static String field(NativeCommand command) {
    return "condor.commands." + command.name();
  }
}
