package dev.jobwright.core.internal.model;

import dev.jobwright.core.internal.util.Copies;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row that shares its column names with the other rows of its table. A hash map for
 * each row would take several times the memory.
 */
public final class Row extends AbstractMap<String, String> {
  private final Map<String, Integer> positions;
  private final List<String> cells;

  private Row(Map<String, Integer> positions, Map<String, String> row) {
    this.positions = positions;
    this.cells = List.copyOf(positions.keySet().stream().map(row::get).toList());
  }

  /**
   * A table's first row. Its columns are sorted, because the order of Map.of varies between runs.
   */
  public static Row first(Map<String, String> row) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    new TreeSet<>(row.keySet()).forEach(column -> positions.put(column, positions.size()));
    return new Row(Copies.ordered(positions), row);
  }

  /** Another row of this table. It must have the same columns. */
  public Row sibling(Map<String, String> row) {
    return row instanceof Row made ? made : new Row(positions, row);
  }

  @Override
  public @Nullable String get(Object column) {
    Integer position = positions.get(column);
    return position == null ? null : cells.get(position);
  }

  @Override
  public boolean containsKey(Object column) {
    return positions.containsKey(column);
  }

  @Override
  public Set<String> keySet() {
    return positions.keySet();
  }

  @Override
  public Collection<String> values() {
    return cells;
  }

  @Override
  public Set<Entry<String, String>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return cells.size();
      }

      @Override
      public Iterator<Entry<String, String>> iterator() {
        return positions.entrySet().stream()
            .map(column -> Map.entry(column.getKey(), cells.get(column.getValue())))
            .iterator();
      }
    };
  }
}
