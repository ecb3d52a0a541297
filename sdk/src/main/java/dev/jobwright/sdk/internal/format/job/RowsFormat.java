package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.ColumnNames;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.WrongType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rows of a sweep. */
final class RowsFormat {
  private static final Codec<List<Map<String, String>>> LIST =
      Codecs.list(Codecs.table(Codecs.TEXT).map(ColumnNames::named, row -> row));

  /** Rows are always written out, so that the written file stands alone. */
  private static final Codec<List<Map<String, String>>> SHEET =
      Mapping.from(List.of(Map.of("none", "")))
          .required(
              "from",
              "Read the rows from this CSV or TSV file, which needs a header. A relative path"
                  + " starts at the job file's directory.",
              Codec.of(RowsFormat::readSheet, LIST::write, Codecs.TEXT.schema()),
              rows -> rows,
              (placeholder, rows) -> rows);

  static final Codec<List<Map<String, String>>> ROWS =
      Codec.of(
          RowsFormat::read, LIST::write, Map.of("anyOf", List.of(LIST.schema(), SHEET.schema())));

  private RowsFormat() {}

  private static List<Map<String, String>> read(Node node, Reading at) {
    if (node instanceof Node.Scalar) {
      throw WrongType.of(node, "a list or a mapping", "write {from: FILE}, or list the rows");
    }
    return node instanceof Node.Table ? SHEET.read(node, at) : readList(node, at);
  }

  private static List<Map<String, String>> readSheet(Node node, Reading at) {
    String file = Require.notBlank("", Codecs.TEXT.read(node, at));
    if (file.matches("(?is).*\\.(xls[xm]?|ods|numbers)")) {
      throw Require.invalid("", Report.quote(file) + " is a workbook", "save the sheet as CSV");
    }
    return SheetRows.of(Sheet.parse(file, at.textOf(file)), at);
  }

  /**
   * The first row stands in for each that is reported, so that the job does not refuse it again.
   */
  private static List<Map<String, String>> readList(Node node, Reading at) {
    List<Map<String, String>> rows = LIST.read(node, at);
    List<Node> items = ((Node.Sequence) node).items();
    if (rows.isEmpty() || !(items.get(0) instanceof Node.Table first)) {
      return rows;
    }
    Set<String> columns = first.entries().keySet();
    for (int i = 1; i < items.size(); i++) {
      if (items.get(i) instanceof Node.Table row && !row.entries().keySet().equals(columns)) {
        at.item(i, row.line())
            .error(
                CoreCode.INVALID_VALUE,
                "this row has the columns "
                    + new TreeSet<>(row.entries().keySet())
                    + ", but the first has "
                    + new TreeSet<>(columns),
                "give every row the same columns");
      }
    }
    Map<String, String> model = rows.get(0);
    return rows.stream().map(row -> row.keySet().equals(model.keySet()) ? row : model).toList();
  }
}
