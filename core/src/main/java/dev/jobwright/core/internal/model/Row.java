package dev.jobwright.core.internal.model;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable view of one row of a {@link Table}. */
final class Row extends AbstractMap<String, String> {
  private final Map<String, Integer> positions;
  private final List<String> cells;

  Row(Map<String, Integer> positions, List<String> cells) {
    this.positions = positions;
    this.cells = cells;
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
