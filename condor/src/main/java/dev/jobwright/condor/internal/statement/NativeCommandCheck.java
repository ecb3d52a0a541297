package dev.jobwright.condor.internal.statement;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.ClassAdSyntax;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reports native statements that {@code condor_submit} would refuse, or silently ignore. */
public final class NativeCommandCheck {
  private static final Pattern REFERENCE =
      Pattern.compile("(?:\\$\\w*+\\(|\\bdefined\\s++)([^()$]*+)");

  private NativeCommandCheck() {}

  public static void check(List<NativeCommand> commands, Report report) {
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

  static String field(NativeCommand command) {
    return "condor.commands." + command.name();
  }
}
