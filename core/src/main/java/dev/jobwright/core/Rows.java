package dev.jobwright.core;

import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Checks the rows of a sweep. */
final class Rows {
  private Rows() {}

  static List<Map<String, String>> copyOf(List<? extends Map<String, String>> rows) {
    if (rows.isEmpty()) {
      throw Require.invalid("rows", "there is no row", "give at least one, or leave rows out");
    }
    List<Map<String, String>> copies = new ArrayList<>(rows.size());
    for (Map<String, String> row : rows) {
      row.keySet().forEach(column -> Require.variableName("rows", column));
      if (row.isEmpty() || !row.keySet().equals(rows.get(0).keySet())) {
        throw Require.invalid(
            "rows",
            "row " + copies.size() + " has the columns " + new TreeSet<>(row.keySet()),
            "give every row the same columns, at least one");
      }
      // Sorted, because the order of Map.of changes from run to run.
      copies.add(Copies.ordered(new TreeMap<>(row)));
    }
    return List.copyOf(copies);
  }
}
