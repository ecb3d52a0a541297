package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.ColumnNames;
import dev.jobwright.sdk.internal.yaml.FileCode;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A job's rows, from a sheet whose first line names the columns. */
final class SheetRows {
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+([eE][-+]?\\d+)?");
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("#(DIV/0!|N/A|NAME\\?|NUM!|REF!|VALUE!)");
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum");

  private final Sheet sheet;
  private final Reading at;
  private final Sheet.Line header;

  /** By position; empty for a column without a heading. */
  private final List<String> columns;

  private final Set<Integer> columnsWarnedOf = new HashSet<>();

  private SheetRows(Sheet sheet, Reading at) {
    this.sheet = sheet;
    this.at = at;
    this.header = sheet.lines().get(0);
    this.columns = header.cells().stream().map(ColumnNames::of).toList();
  }

  static List<Map<String, String>> of(Sheet sheet, Reading at) {
    if (sheet.lines().size() < 2) {
      throw Require.invalid(
          "",
          sheet.name() + (sheet.lines().isEmpty() ? " is empty" : " has a header and no row"),
          "name the columns on its first line, and give a line for each task");
    }
    return new SheetRows(sheet, at).rows();
  }

  private List<Map<String, String>> rows() {
    Map<String, String> headings = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      String earlier = headings.put(columns.get(i), header.cells().get(i));
      if (earlier != null && !columns.get(i).isEmpty()) {
        throw sheet.refusal(
            FileCode.DUPLICATE_KEY,
            header.number(),
            Report.quote(earlier)
                + " and "
                + Report.quote(header.cells().get(i))
                + " both name the column "
                + columns.get(i),
            "rename one of them; the first line must be the header");
      }
    }
    List<Map<String, String>> rows = new ArrayList<>(sheet.lines().size());
    for (Sheet.Line line : sheet.lines().subList(1, sheet.lines().size())) {
      rows.add(row(line));
    }
    Sheet.Line last = sheet.lines().get(rows.size());
    if (TOTAL.matcher(last.cells().get(0)).matches()) {
      at.warning(
          CoreCode.STAYS_TEXT,
          sheet.at(last.number()) + "this looks like a total, and runs as a task",
          "delete the line if it is one");
    }
    return rows;
  }

  private Map<String, String> row(Sheet.Line line) {
    if (line.cells().equals(header.cells())) {
      throw invalid(line, "the header is repeated", "delete this line");
    }
    Map<String, String> row = new HashMap<>();
    for (int i = 0; i < Math.max(columns.size(), line.cells().size()); i++) {
      String column = i < columns.size() ? columns.get(i) : "";
      if (column.isEmpty()) {
        checkUnnamed(line, i);
      } else if (i < line.cells().size()) {
        checkValue(line, i);
        row.put(column, line.cells().get(i));
      } else {
        throw invalid(
            line,
            "the row has no cell for " + Report.quote(header.cells().get(i)),
            "separate its cells as the header does, also empty ones; delete any note or total");
      }
    }
    return row;
  }

  private void checkUnnamed(Sheet.Line line, int position) {
    if (position >= line.cells().size() || line.cells().get(position).isBlank()) {
      return;
    }
    if (position > 0) {
      throw invalid(
          line,
          Report.quote(line.cells().get(position))
              + " is in column "
              + (position + 1)
              + ", which line "
              + header.number()
              + " does not name",
          "quote a value that holds the separator, or name the column; delete any title above the"
              + " header");
    }
    // This is how pandas and R save their index.
    warn(
        CoreCode.IGNORED,
        line,
        position,
        "the first column has no name, and is left out",
        "name it in the header to use it");
  }

  private void checkValue(Sheet.Line line, int position) {
    String value = line.cells().get(position);
    if (Report.firstUnusable(value) >= 0) {
      throw invalid(
          line,
          "a cell holds a character that no program can be given",
          "save the sheet as CSV in UTF-8");
    }
    if (position == 0 && value.startsWith("#") && !FORMULA_ERROR.matcher(value).matches()) {
      warn(
          CoreCode.STAYS_TEXT,
          line,
          position,
          "a sheet has no comments, so the row that begins with # runs as a task",
          "delete the line to leave it out");
    }
    if (FORMULA_ERROR.matcher(value).matches()) {
      warn(
          CoreCode.STAYS_TEXT,
          line,
          position,
          Report.quote(value) + " is a spreadsheet's error, and the program gets it as text",
          "mend the cell");
    }
    if (sheet.separator() != ',' && DECIMAL_COMMA.matcher(value).matches()) {
      warn(
          CoreCode.STAYS_TEXT,
          line,
          position,
          "the program gets " + Report.quote(value) + " with its comma",
          "if it is a number, write it with a point");
    }
  }

  private void warn(CoreCode code, Sheet.Line line, int position, String message, String remedy) {
    if (columnsWarnedOf.add(position)) {
      at.warning(code, sheet.at(line.number()) + message, remedy);
    }
  }

  private RefusedException invalid(Sheet.Line line, String message, String remedy) {
    return sheet.refusal(CoreCode.INVALID_VALUE, line.number(), message, remedy);
  }
}
