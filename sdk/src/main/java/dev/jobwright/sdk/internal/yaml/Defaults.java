package dev.jobwright.sdk.internal.yaml;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Merges defaults into a value before it is read. Every node keeps the line that it came from. */
public final class Defaults {
  private Defaults() {}

  /**
   * Mappings are merged key by key. Any other value of its own, even null, replaces the default.
   */
  public static Node merge(Codec<?> codec, Node own, Node defaults) {
    if (own.isNull() || defaults.isNull()) {
      return own;
    }
    if (codec.actual() instanceof Mapping<?, ?> mapping
        && mapping.inLongForm(own) instanceof Node.Table table
        && mapping.inLongForm(defaults) instanceof Node.Table given) {
      return merge(mapping, table, given);
    }
    if (own instanceof Node.Table table && defaults instanceof Node.Table given) {
      // The keys are the user's, and each names one whole thing, such as a variable or a secret.
      Map<String, Node.Entry> entries = new LinkedHashMap<>(given.entries());
      entries.putAll(table.entries());
      return new Node.Table(entries, table.line());
    }
    return own;
  }

  /** The schema without its required keys, which defaults may supply. */
  public static Map<String, Object> withoutRequired(Map<?, ?> schema) {
    Map<String, Object> copy = new HashMap<>();
    schema.forEach((key, value) -> copy.put(key.toString(), relaxed(value)));
    copy.remove("allOf");
    return copy;
  }

  private static Object relaxed(Object schema) {
    if (schema instanceof List<?> list) {
      return list.stream().map(Defaults::relaxed).toList();
    }
    return schema instanceof Map<?, ?> map ? withoutRequired(map) : schema;
  }

  private static Node merge(Mapping<?, ?> mapping, Node.Table own, Node.Table defaults) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(own.entries());
    Map<String, Node.Entry> forItems = new LinkedHashMap<>();
    Set<String> given =
        own.entries().keySet().stream().map(mapping::nameOf).collect(Collectors.toSet());
    defaults
        .entries()
        .forEach(
            (key, entry) -> {
              if (mapping.isOverruled(key, own)) {
                return;
              }
              if (given.contains(mapping.nameOf(key))) {
                entries.computeIfPresent(key, (same, mine) -> merge(mapping, key, mine, entry));
              } else {
                (mapping.isOfItem(key) ? forItems : entries).put(key, entry);
              }
            });
    Mapping.Hoisted hoisted = mapping.hoisted();
    Node.Entry list = hoisted == null ? null : entries.get(hoisted.list());
    if (hoisted != null && list != null && list.value() instanceof Node.Sequence items) {
      // A key of a step, which a job with one step may have itself, is a default for every step.
      Node shared = new Node.Table(forItems, defaults.line());
      List<Node> merged =
          items.items().stream().map(i -> merge(hoisted.item(), i, shared)).toList();
      entries.put(
          hoisted.list(), new Node.Entry(new Node.Sequence(merged, items.line()), list.line()));
    } else {
      entries.putAll(forItems);
    }
    return new Node.Table(entries, own.line());
  }

  private static Node.Entry merge(
      Mapping<?, ?> mapping, String key, Node.Entry own, Node.Entry defaults) {
    return mapping
        .codecOf(key)
        .map(codec -> new Node.Entry(merge(codec, own.value(), defaults.value()), own.line()))
        .orElse(own);
  }
}
