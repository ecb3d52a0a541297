package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reports statements that look wrong, and takes out those that have no effect. */
public final class StatementReview {
  /** The macros that {@code condor_submit} or DAGMan defines. */
  private static final Pattern PREDEFINED =
      Pattern.compile(
          "cluster(id)?|process|procid|jobid|item(index)?|row|step|node|dollar|arch|opsys\\w*"
              + "|islinux|iswindows|spool|submit_(file|time)|year|month|day|request_(cpus|memory)"
              + "|vm_(memory|vcpus)|dagman\\w+|job|retry|\\+.*");

  private static final Pattern PLAIN_REFERENCE = Pattern.compile("(?<!\\$)\\$\\(([\\w.]++)\\)");

  private static final Pattern EMPTY_LIST = Pattern.compile("(?i)\\b(in|from)\\s*+\\(\\s*+\\)\\z");

  private StatementReview() {}

  public static List<Statement> effective(List<Statement> statements, SourceFile file) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : statements) {
      dropOverruled(statement, kept, file);
      kept.add(statement);
    }
    checkEnd(kept, file);
    kept.forEach(statement -> check(statement, file));
    if (kept.stream().noneMatch(statement -> statement.key().equals("include"))) {
      checkReferences(kept, file);
    }
    return kept;
  }

  /** Macros are read when a job is queued, so only a keyword in between sees an earlier value. */
  private static void dropOverruled(Statement later, List<Statement> kept, SourceFile file) {
    if (!later.isAssignment() || later.reads().contains(later.macro())) {
      return;
    }
    for (int i = kept.size() - 1; i >= 0 && kept.get(i).isAssignment(); i--) {
      if (kept.get(i).macro().equals(later.macro())) {
        Statement earlier = kept.remove(i);
        if (!earlier.value().equals(later.value())) {
          file.warning(
              CoreCode.IGNORED,
              earlier.line(),
              earlier.command().name() + " is set again on line " + later.line() + ", which wins",
              "keep one of the two, or join them");
        }
      }
    }
  }

  private static void checkEnd(List<Statement> kept, SourceFile file) {
    if (kept.stream().noneMatch(statement -> CommandTable.isQueue(statement.command()))) {
      file.warning(
          CoreCode.MISSING_VALUE,
          0,
          "there is no queue statement, without which condor_submit submits nothing; one job is"
              + " taken to be meant",
          "add \"queue\", or give the job an array or rows; the rendered file has a queue"
              + " statement, so condor_submit -queue cannot be used with it");
      return;
    }
    while (kept.get(kept.size() - 1).isAssignment()) {
      Statement late = kept.remove(kept.size() - 1);
      file.warning(
          CoreCode.IGNORED,
          late.line(),
          late.command().name() + " follows the last queue statement, so no job gets it",
          "move it above the queue statement");
    }
  }

  private static void check(Statement statement, SourceFile file) {
    String name = statement.command().name();
    String value = statement.value();
    boolean runs = value.endsWith("|") || value.matches("(?is)[^:]*command[^:]*:.*");
    if (name.equals("include")) {
      file.warning(
          CoreCode.NOT_ENFORCED,
          statement.line(),
          (runs ? "condor_submit runs this command" : "the included file is not opened")
              + "; as it may read or set anything, every statement stays native",
          "put what it gives in its place, and import the file again");
    } else if (CommandTable.isQueue(statement.command()) && value.endsWith("|")) {
      file.note(
          CoreCode.NOT_ENFORCED,
          statement.line(),
          "condor_submit runs this command for the items, even in a dry run",
          "read the command before you submit");
    } else if (CommandTable.isQueue(statement.command()) && EMPTY_LIST.matcher(value).find()) {
      file.warning(
          CoreCode.MISSING_VALUE,
          statement.line(),
          "the list has no item, so this queues no job, or one with empty values",
          "list the items, or remove the statement");
    } else if (statement.isAssignment()) {
      file.checkPlaceholder(statement.line(), name, value);
      if (value.contains(" #") && !value.contains("\"")) {
        file.warning(
            ImportCode.SYNTAX,
            statement.line(),
            "what follows # is part of the value of " + name + ", not a comment",
            "give the comment a line of its own");
      }
    }
  }

  private static void checkReferences(List<Statement> statements, SourceFile file) {
    Set<String> defined = new HashSet<>();
    for (Statement statement : statements) {
      defined.add(statement.macro());
      if (CommandTable.isQueue(statement.command())) {
        defined.addAll(QueueItems.variables(statement.value()));
      }
    }
    for (Statement statement : statements) {
      PLAIN_REFERENCE
          .matcher(statement.value())
          .results()
          .filter(use -> !PREDEFINED.matcher(Statement.macro(use.group(1))).matches())
          .filter(use -> defined.add(Statement.macro(use.group(1))))
          .forEach(
              use ->
                  file.warning(
                      ImportCode.PLACEHOLDER,
                      statement.line(),
                      Report.quote(use.group()) + " is not defined in this file, and so is empty",
                      "define it, unless a DAG or condor_submit's command line does"));
    }
  }
}
