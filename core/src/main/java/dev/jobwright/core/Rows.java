package dev.jobwright.core;

import dev.jobwright.core.internal.model.Table;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the rows of a sweep, for {@link JobSpec.Builder#rows}.
 *
 * <pre>{@code
 * Rows.product(Rows.of("rate", List.of(0.1, 0.01)), Rows.range("seed", 1, 10))   // 20 rows
 * }</pre>
 */
public final class Rows {
  /** As many as any Slurm can hold in one array. */
  private static final int MOST = 4_000_001;

  private Rows() {}

  /** One row for each value, with one column. The cell is the value's {@code toString()}. */
  public static List<Map<String, String>> of(String column, Collection<?> values) {
    return column(column, Objects.requireNonNull(values, "values").stream());
  }

  /** A row for each whole number from {@code first} to {@code last}, both included. */
  public static List<Map<String, String>> range(String column, int first, int last) {
    checkCount((long) last - first + 1);
    return column(column, IntStream.rangeClosed(first, last).boxed());
  }

  /**
   * Every combination of a row of the first table with a row of the second. The second changes
   * fastest.
   *
   * @throws RefusedException if both tables have a column of the same name
   */
  public static List<Map<String, String>> product(
      List<? extends Map<String, String>> first, List<? extends Map<String, String>> second) {
    Objects.requireNonNull(first, "first");
    checkCount((long) first.size() * Objects.requireNonNull(second, "second").size());
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, String> left : first) {
      for (Map<String, String> right : second) {
        Map<String, String> row = new TreeMap<>(left);
        for (Map.Entry<String, String> cell : right.entrySet()) {
          if (row.put(cell.getKey(), cell.getValue()) != null) {
            throw Require.invalid(
                "rows", "both tables have the column " + cell.getKey(), "rename it in one of them");
          }
        }
        rows.add(row);
      }
    }
    return copyOf(rows);
  }

  private static List<Map<String, String>> column(String column, Stream<?> values) {
    Objects.requireNonNull(column, "column");
    return Table.of(
        values.map(value -> Map.of(column, Objects.requireNonNull(value, "value").toString())));
  }

  private static void checkCount(long rows) {
    if (rows > MOST) {
      throw Require.invalid(
          "rows", rows + " rows are more than an array can hold", "make at most " + MOST);
    }
  }

  static List<Map<String, String>> copyOf(List<? extends Map<String, String>> rows) {
    return rows instanceof Table made ? made : Table.of(rows.stream());
  }
}
