package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.importing.SourceFile.Line;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the statements of a submit file. It evaluates nothing. */
public final class StatementReader {
  /** The most macro references that a file may have. */
  static final int MOST_REFERENCES = 10_000;

  private static final int MOST_LINES_IN_VALUE = 100_000;
  private static final int LONGEST_STATEMENT = 256 << 10;
  private static final int DEEPEST = 32;
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  private static final Pattern KEYWORD =
      Pattern.compile(":?(queue|if|elif|else|endif)(?:\\s++(?!=)(.*))?", FLAGS);
  private static final Pattern INCLUDE = Pattern.compile("@?(include)\\b([^=:]*+:.*)", FLAGS);
  private static final Pattern UNSUPPORTED =
      Pattern.compile("@?(use|error|warning)(?:\\s[^=:]*+)?:.*", FLAGS);
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([-+]?)(\\w[\\w.]{0,199})(?:\\s*+=|\\s++(@)=)(.*)", FLAGS);
  private static final Pattern OPENS_LIST =
      Pattern.compile(
          "(?:^|[\\s,])(?:in|from|matching)(?:\\s++(?:files|dirs|any))?\\s*+(?:\\[[-\\d:"
              + " ]*+]\\s*+)?\\(",
          FLAGS);

  private final SourceFile file;
  private final List<Statement> statements = new ArrayList<>();
  private final Deque<Integer> openConditions = new ArrayDeque<>();
  private boolean queued;
  private long references;

  private StatementReader(SourceFile file) {
    this.file = file;
  }

  /** Throws if a line is no statement, or one that cannot be kept. */
  public static List<Statement> read(SourceFile file) {
    StatementReader reader = new StatementReader(file);
    while (file.hasNext()) {
      Line line = reader.logicalLine();
      if (!line.text().isEmpty() && !line.text().startsWith("#")) {
        reader.statement(line);
      }
    }
    for (int line : reader.openConditions) {
      file.error(ImportCode.SYNTAX, line, "this \"if\" is never closed", "add an endif");
    }
    file.stopOnErrors();
    return reader.statements;
  }

  /** A line with its continuations. Of a comment among them, HTCondor keeps the last character. */
  private Line logicalLine() {
    Line first = file.next();
    String piece = first.text().trim();
    if (piece.startsWith("#") || !piece.endsWith("\\")) {
      return new Line(first.number(), piece);
    }
    StringBuilder text = new StringBuilder();
    while (piece.endsWith("\\") && file.hasNext()) {
      text.append(piece, 0, piece.length() - 1);
      Line next = file.next();
      piece = next.text().trim();
      if (piece.startsWith("#")) {
        piece = piece.substring(piece.offsetByCodePoints(piece.length(), -1));
        if (!piece.equals("\\")) {
          file.warning(
              ImportCode.SYNTAX,
              next.number(),
              "this comment ends a continued line, and its last character joins the value",
              "end the comment with a backslash, or move it");
        }
      }
    }
    text.append(piece, 0, piece.length() - (piece.endsWith("\\") ? 1 : 0));
    return new Line(first.number(), text.toString().trim());
  }

  private void statement(Line line) {
    checkLength(line.text(), line.number());
    Matcher keyword = KEYWORD.matcher(line.text());
    Matcher include = INCLUDE.matcher(line.text());
    Matcher unsupported = UNSUPPORTED.matcher(line.text());
    Matcher assignment = ASSIGNMENT.matcher(line.text());
    if (keyword.matches()) {
      keyword(
          keyword.group(1).toLowerCase(Locale.ROOT),
          Objects.requireNonNullElse(keyword.group(2), ""),
          line.number());
    } else if (include.matches()) {
      add(NativeCommand.of("include", include.group(2)), line.number());
    } else if (unsupported.matches()) {
      file.error(
          CoreCode.UNSUPPORTED,
          line.number(),
          "the statement \"" + unsupported.group(1) + "\" has no form in a job",
          "remove it, or write out the commands that it stands for");
    } else if (assignment.matches()
        && !(assignment.group(1).isEmpty()
            && CommandTable.isKeyword(NativeCommand.of(assignment.group(2), "")))) {
      assignment(assignment, line.number());
    } else {
      file.error(
          ImportCode.SYNTAX,
          line.number(),
          Report.quote(line.text()) + " is neither \"name = value\" nor a queue statement",
          "begin a comment with #, end a continued line with \\, and keep macros out of names");
    }
  }

  /** {@code -Name = anything} takes an attribute away, as an empty {@code +Name} does. */
  private void assignment(Matcher parts, int line) {
    String name = (parts.group(1).isEmpty() ? "" : "+") + parts.group(2);
    String value = parts.group(1).equals("-") ? "" : parts.group(4).trim();
    if (parts.group(3) != null) {
      String end = "@" + value;
      List<String> lines = linesUntil(end::equals, end, line);
      lines.removeIf(String::isEmpty);
      value = String.join("\n", lines);
      checkLength(value, line);
    }
    add(NativeCommand.of(name, value), line);
  }

  private void keyword(String keyword, String rest, int line) {
    String value = rest;
    if (keyword.equals("queue") && !rest.endsWith(")") && OPENS_LIST.matcher(rest).find()) {
      value =
          linesUntil(item -> item.startsWith(")"), ")", line).stream()
              .map(item -> item.isEmpty() ? "\n" : "  " + item + "\n")
              .collect(Collectors.joining("", rest + "\n", ")"));
    } else if (keyword.equals("if")) {
      openConditions.push(line);
      if (openConditions.size() > DEEPEST) {
        throw file.tooLarge(line, "conditions are nested more than " + DEEPEST + " deep");
      }
    } else if (!keyword.equals("queue") && openConditions.isEmpty()) {
      file.error(ImportCode.SYNTAX, line, "this " + keyword + " has no \"if\"", "remove it");
    }
    add(NativeCommand.of(keyword, value), line);
    queued |= keyword.equals("queue");
    if (keyword.equals("endif")) {
      openConditions.poll();
    }
  }

  /** The lines before the one that closes a block, without comments. */
  private List<String> linesUntil(Predicate<String> closes, String closer, int opened) {
    List<String> lines = new ArrayList<>();
    while (file.hasNext()) {
      String text = logicalLine().text();
      if (closes.test(text)) {
        return lines;
      }
      if (!text.startsWith("#")) {
        lines.add(text);
      }
      if (lines.size() > MOST_LINES_IN_VALUE) {
        throw file.tooLarge(opened, "this value has more than " + MOST_LINES_IN_VALUE + " lines");
      }
    }
    throw file.refusal(
        ImportCode.SYNTAX,
        opened,
        "the lines that begin here are never closed",
        "end them with " + Report.quote(closer) + " on a line of its own");
  }

  private void checkLength(String text, int line) {
    if (text.length() > LONGEST_STATEMENT) {
      throw file.tooLarge(
          line, "this statement is longer than " + (LONGEST_STATEMENT >> 10) + " KiB");
    }
  }

  private void add(NativeCommand command, int line) {
    references +=
        Math.max(
            command.value().chars().filter(c -> c == '$').count(),
            Statement.references(command).limit(MOST_REFERENCES + 1).count());
    if (statements.size() == SourceFile.MOST_SETTINGS || references > MOST_REFERENCES) {
      throw file.tooLarge(
          line,
          "the file has more than "
              + SourceFile.MOST_SETTINGS
              + " statements, or reads macros more than "
              + MOST_REFERENCES
              + " times");
    }
    statements.add(Statement.of(command, line, !queued && openConditions.isEmpty()));
  }
}
