package dev.jobwright.condor.internal.statement;

import dev.jobwright.core.internal.report.Report;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says what is wrong with a value that a submit file cannot hold. */
public final class CellFaults {
  /** What does not survive the table, macro expansion, single quotes or Apptainer's environment. */
  private static final Pattern BREAKS_CELL =
      Pattern.compile("^[ #)]|[\\x00-\\x1f$'\"`\\\\]| \\z|^\\z");

  private CellFaults() {}

  /** Such as "is empty"; absent for a cell that a queue statement can hold. */
  static Optional<String> of(String cell) {
    return of(cell, BREAKS_CELL);
  }

  /** The same for the first match of this pattern. */
  public static Optional<String> of(String text, Pattern breaking) {
    return breaking.matcher(text).results().findFirst().map(at -> fault(at.group(), at.start()));
  }

  private static String fault(String found, int position) {
    return switch (found) {
      case "" -> "is empty";
      case " " -> position == 0 ? "begins with a blank" : "ends with a blank";
      case "#", ")" -> "begins with " + found;
      case "\n", "\r" -> "has a line break";
      case "\t" -> "has a tab";
      case "," -> "has a comma";
      case "\\" -> "has a backslash";
      case "'", "\"", "`" -> "has a quote (" + found + ")";
      case "\"\"" -> "is a pair of quotes";
      default -> "has the character " + Report.quote(found);
    };
  }
}
