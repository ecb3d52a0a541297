package dev.jobwright.core.internal.util;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Unmodifiable collections that keep their order, so that a value never shares one with its
 * builder.
 */
public final class Copies {
  private Copies() {}

  public static <T> List<T> plus(List<? extends T> list, T added) {
    return plusAll(list, List.of(Objects.requireNonNull(added, "the item to add is null")));
  }

  public static <T> List<T> plusAll(List<? extends T> list, Collection<? extends T> added) {
    added.forEach(item -> Objects.requireNonNull(item, "an item to add is null"));
    if (list.isEmpty() || added.isEmpty()) {
      return List.copyOf(list.isEmpty() ? added : list);
    }
    List<T> copy = new ArrayList<>(list.size() + added.size());
    copy.addAll(list);
    copy.addAll(added);
    return List.copyOf(copy);
  }

  public static <K, V> Map<K, V> plus(Map<K, V> map, K key, V value) {
    Map<K, V> copy = new LinkedHashMap<>(map);
    put(copy, key, value);
    return Collections.unmodifiableMap(copy);
  }

  public static <K, V> Map<K, V> ordered(Map<K, V> map) {
    Map<K, V> copy = new LinkedHashMap<>();
    map.forEach((key, value) -> put(copy, key, value));
    return Collections.unmodifiableMap(copy);
  }

  private static <K, V> void put(Map<K, V> map, K key, V value) {
    map.put(
        Objects.requireNonNull(key, "a name is null"),
        Objects.requireNonNull(value, () -> "the value of " + key + " is null"));
  }

  /** The list in consecutive parts of at most this size. */
  public static <T> List<List<T>> inBatches(List<T> list, int size) {
    List<List<T>> batches = new ArrayList<>();
    for (int from = 0; from < list.size(); from += size) {
      batches.add(List.copyOf(list.subList(from, Math.min(list.size(), from + size))));
    }
    return batches;
  }
}
