package dev.jobwright.core.internal.model;

import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.ColumnNames;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A job's rows, immutable. All cells are in one list, since a map for each row would take several
 * times the memory.
 */
public final class Table extends AbstractList<Map<String, String>> implements RandomAccess {
  private final Map<String, Integer> positions;
  private final List<String> cells;

  private Table(Map<String, Integer> positions, List<String> cells) {
    this.positions = Copies.ordered(positions);
    this.cells = List.copyOf(cells);
  }

  /** Throws unless there are rows, and all have the same columns. */
  public static Table of(Stream<? extends Map<String, String>> rows) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    List<String> cells = new ArrayList<>();
    rows.forEachOrdered(row -> add(row, positions, cells));
    if (cells.isEmpty()) {
      throw Require.invalid("rows", "there is no row", "give at least one, or leave rows out");
    }
    return new Table(positions, cells);
  }

  @Override
  public Map<String, String> get(int row) {
    int start = Objects.checkIndex(row, size()) * positions.size();
    return new Row(positions, cells.subList(start, start + positions.size()));
  }

  @Override
  public int size() {
    return cells.size() / positions.size();
  }

  private static void add(
      Map<String, String> given, Map<String, Integer> positions, List<String> cells) {
    Set<String> columns = positions.keySet();
    Map<String, String> row = columns.equals(given.keySet()) ? given : ColumnNames.named(given);
    if (cells.isEmpty()) {
      // Sorted, because the order of Map.of varies between runs.
      new TreeSet<>(row.keySet()).forEach(column -> positions.put(column, positions.size()));
    }
    if (row.isEmpty() || !columns.equals(row.keySet())) {
      int number = cells.isEmpty() ? 0 : cells.size() / columns.size();
      throw Require.invalid(
          "rows",
          "row " + number + " has the columns " + new TreeSet<>(row.keySet()),
          "give every row the same columns, at least one");
    }
    for (String column : columns) {
      cells.add(Objects.requireNonNull(row.get(column), column));
    }
  }
}
