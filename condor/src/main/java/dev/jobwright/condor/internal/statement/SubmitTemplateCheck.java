package dev.jobwright.condor.internal.statement;

import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.condor.internal.syntax.SubmitScanner;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reports where a user's template changes what a submit file asks for. */
public record SubmitTemplateCheck(String field, Report report) {
  /**
   * Checks what the template printed.
   *
   * @param queueMark what stands in the text for the queue statement
   * @param commands those that must apply to the job
   */
  public void check(String text, String queueMark, List<SubmitCommand> commands) {
    int start = text.indexOf(queueMark);
    if (start < 0) {
      queueError("leaves out the queue statement");
      return;
    }
    SubmitScanner above = SubmitScanner.of(text.substring(0, start));
    String below = text.substring(start + queueMark.length());
    if (below.contains(queueMark)) {
      queueError("prints the queue statement more than once");
    } else if (!above.isAtStatementStart() || !below.lines().findFirst().orElse("").isBlank()) {
      queueError("joins the queue statement to other text");
    } else if (count(above, "if") > count(above, "endif")) {
      queueError("prints the queue statement between if and endif");
    } else {
      compare(commands, above.statements(), SubmitScanner.of(below + "\n").statements());
    }
  }

  private static long count(SubmitScanner scanner, String keyword) {
    return scanner.statements().stream().filter(one -> one.key().equals(keyword)).count();
  }

  private void compare(
      List<SubmitCommand> commands,
      List<SubmitScanner.Statement> above,
      List<SubmitScanner.Statement> below) {
    List<SubmitScanner.Statement> applied =
        above.stream().takeWhile(one -> !one.isQueue()).toList();
    List<SubmitScanner.Statement> late =
        Copies.plusAll(above.subList(applied.size(), above.size()), below);
    if (late.stream().anyMatch(SubmitScanner.Statement::isQueue)) {
      warn(
          "has a queue statement of its own, so further jobs are queued",
          "remove it, and print only ${queue}");
    }
    Map<String, List<String>> expected = values(statements(commands));
    Map<String, List<String>> actual = values(applied);
    Set<String> lateKeys = new LinkedHashSet<>(values(late).keySet());
    Set<String> overruled =
        actual.keySet().stream()
            .filter(key -> !expected.containsKey(key))
            .flatMap(key -> CommandTable.commandBehind(key).stream())
            .collect(Collectors.toSet());
    Map<String, SubmitCommand> last = new LinkedHashMap<>();
    commands.forEach(command -> last.put(CommandTable.key(command.name()), command));
    last.forEach(
        (key, command) -> {
          List<String> found = actual.getOrDefault(key, List.of());
          if (overruled.contains(key)
              || Collections.indexOfSubList(found, expected.getOrDefault(key, List.of())) < 0) {
            String quoted = Report.quote(command.text());
            warn(
                (!found.isEmpty()
                        ? "overrules " + quoted
                        : lateKeys.remove(key)
                            ? "prints " + quoted + " after the queue statement"
                            : "leaves out " + quoted)
                    + ", so it does not apply to the job",
                "print the text of every directive above ${queue}, unless this is meant");
          }
        });
    lateKeys.removeAll(Set.of("queue", "if", "elif", "else", "endif"));
    lateKeys.forEach(
        key ->
            warn(
                "sets " + key + " after the queue statement, where it has no effect",
                "move it above ${queue}"));
  }

  private static List<SubmitScanner.Statement> statements(List<SubmitCommand> commands) {
    return SubmitScanner.of(
            commands.stream().map(command -> command.text() + "\n").collect(Collectors.joining()))
        .statements();
  }

  /** By command, its last value, after any earlier ones that it reads as a macro. */
  private static Map<String, List<String>> values(List<SubmitScanner.Statement> statements) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (SubmitScanner.Statement statement : statements) {
      List<String> earlier = values.computeIfAbsent(statement.key(), key -> new ArrayList<>());
      if (statement.replacesEarlierValue()) {
        earlier.clear();
      }
      earlier.add(statement.value());
    }
    return values;
  }

  private void warn(String problem, String remedy) {
    report.warning(CoreCode.TEMPLATE, field, "the template " + problem, remedy);
  }

  private void queueError(String problem) {
    report.error(
        CoreCode.TEMPLATE,
        field,
        "the template " + problem + ", so the job would not be queued as written",
        "print ${queue} once, on a line of its own below the directives");
  }
}
