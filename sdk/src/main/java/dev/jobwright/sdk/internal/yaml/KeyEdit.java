package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sets one key in a file's tree before it is read. The codecs tell which short forms, aliases and
 * exclusions the keys on the way have.
 */
public final class KeyEdit {
  private final KeyOverride override;

  KeyEdit(KeyOverride override) {
    this.override = override;
  }

  /** The table with this value. A key that the file has keeps its place among the others. */
  public static Node.Table with(Node.Table table, String key, Node value) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(table.entries());
    Node.Entry old = entries.get(key);
    int line = old == null || value.line() == Origin.OVERRIDE ? Origin.OVERRIDE : old.line();
    entries.put(key, new Node.Entry(value, line));
    return new Node.Table(entries, table.line());
  }

  Node set(Optional<Node> given, int depth, Optional<Codec<?>> codec) {
    if (depth == override.path().size()) {
      return override.value();
    }
    Optional<Node> old = given.filter(node -> !node.isNull());
    if (override.path().get(depth) instanceof Integer index) {
      return setItem(old, index, depth, Optional.empty());
    }
    String key = override.path().get(depth).toString();
    if (codec.map(Codec::actual).orElse(null) instanceof Mapping<?, ?> mapping) {
      return setKnown(table(old.map(mapping::inLongForm), depth), key, depth, mapping);
    }
    Node.Table table = table(old, depth);
    return with(table, key, set(valueOf(table, key), depth + 1, Optional.empty()));
  }

  private Node setKnown(Node.Table table, String spelt, int depth, Mapping<?, ?> mapping) {
    String name = mapping.nameOf(spelt);
    Mapping.Hoisted hoisted = mapping.hoisted();
    if (hoisted != null && name.equals(hoisted.list())) {
      Node.Table listed = inList(table, mapping, hoisted);
      Optional<Node> items = valueOf(listed, name);
      return with(
          listed,
          name,
          depth + 1 < override.path().size()
                  && override.path().get(depth + 1) instanceof Integer index
              ? setItem(items, index, depth + 1, Optional.of(hoisted.item()))
              : set(items, depth + 1, Optional.empty()));
    }
    if (hoisted != null
        && mapping.isOfItem(name)
        && valueOf(table, hoisted.list()).orElse(null) instanceof Node.Sequence items) {
      return with(table, hoisted.list(), setInEach(items, name, depth, mapping, hoisted));
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>(table.entries());
    if (!override.value().isNull()) {
      Node.Table only = Node.Table.of(name, override.value());
      entries
          .keySet()
          .removeIf(
              other ->
                  (hoisted == null || !other.equals(hoisted.list()))
                      && mapping.isOverruled(other, only));
    }
    String key =
        entries.keySet().stream()
            .filter(other -> mapping.nameOf(other).equals(name))
            .findFirst()
            .orElse(name);
    return with(
        new Node.Table(entries, table.line()),
        key,
        set(valueOf(table, key), depth + 1, mapping.codecOf(name)));
  }

  /** A key of a step is set in every step, unless it says what the step runs. */
  private Node setInEach(
      Node.Sequence items, String key, int depth, Mapping<?, ?> mapping, Mapping.Hoisted hoisted) {
    if (items.items().size() > 1
        && mapping.isOverruled(hoisted.list(), Node.Table.of(key, override.value()))) {
      throw KeyOverride.refusal(
          CoreCode.CONFLICT,
          override.key(),
          "there are " + items.items().size() + " " + hoisted.list(),
          "say which, as in " + hoisted.list() + "[0]." + key);
    }
    return new Node.Sequence(
        items.items().stream()
            .map(item -> set(Optional.of(item), depth, Optional.of(hoisted.item())))
            .toList(),
        items.line());
  }

  /** Moves the keys of a job's only step into a list of steps. */
  private static Node.Table inList(
      Node.Table table, Mapping<?, ?> mapping, Mapping.Hoisted hoisted) {
    Map<String, Node.Entry> own = new LinkedHashMap<>();
    Map<String, Node.Entry> ofItem = new LinkedHashMap<>();
    table.entries().forEach((key, entry) -> (mapping.isOfItem(key) ? ofItem : own).put(key, entry));
    if (ofItem.isEmpty() || valueOf(table, hoisted.list()).isPresent()) {
      return table;
    }
    int line = ofItem.values().iterator().next().line();
    Node only = new Node.Sequence(List.of(new Node.Table(ofItem, line)), line);
    own.put(hoisted.list(), new Node.Entry(only, line));
    return new Node.Table(own, table.line());
  }

  /** The index after the last adds an item. */
  private Node setItem(Optional<Node> old, int index, int depth, Optional<Codec<?>> item) {
    if (!(old.orElse(new Node.Sequence(List.of(), Origin.OVERRIDE))
        instanceof Node.Sequence list)) {
      throw wrongType(depth, old.orElseThrow(), "give its whole value, as in ", "=[a, b]");
    }
    List<Node> items = new ArrayList<>(list.items());
    if (index > items.size()) {
      throw KeyOverride.refusal(
          CoreCode.INVALID_VALUE,
          override.key(),
          override.place(depth) + " has " + items.size() + (items.size() == 1 ? " item" : " items"),
          "count from 0; the index " + items.size() + " adds an item");
    }
    if (index == items.size()) {
      items.add(set(Optional.empty(), depth + 1, item));
    } else {
      items.set(index, set(Optional.of(items.get(index)), depth + 1, item));
    }
    return new Node.Sequence(items, list.line());
  }

  private Node.Table table(Optional<Node> old, int depth) {
    Node node = old.orElse(null);
    if (node instanceof Node.Table table) {
      return table;
    }
    // A flag, as in "scratch: true", says nothing that a mapping in its place would lose.
    if (node == null || (node instanceof Node.Scalar flag && flag.text().matches("true|false"))) {
      return new Node.Table(Map.of(), Origin.OVERRIDE);
    }
    throw node instanceof Node.Sequence
        ? wrongType(depth, node, "say which item, as in ", "[0]." + override.path().get(depth))
        : wrongType(depth, node, "give its whole value, as in ", "={key: value}");
  }

  private RefusedException wrongType(int depth, Node found, String advice, String example) {
    String place = override.place(depth);
    return KeyOverride.refusal(
        FileCode.WRONG_TYPE,
        override.key(),
        place + " is " + found.description() + " in the file",
        advice + place + example);
  }

  private static Optional<Node> valueOf(Node.Table table, String key) {
    return Optional.ofNullable(table.entries().get(key))
        .map(Node.Entry::value)
        .filter(node -> !node.isNull());
  }
}
