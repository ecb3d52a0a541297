package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.util.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Checks the keys that a file gives for a {@link Mapping}, before their values are read. */
final class GivenKeys {
  private final Mapping<?, ?> mapping;
  private final Map<String, Node.Entry> written;
  private final Reading at;
  private final Map<String, Node.Entry> given = new LinkedHashMap<>();
  private final Map<String, Node.Entry> ofItem = new LinkedHashMap<>();

  private GivenKeys(Mapping<?, ?> mapping, Map<String, Node.Entry> written, Reading at) {
    this.mapping = mapping;
    this.written = written;
    this.at = at;
  }

  /**
   * The entries under the mapping's own names. Wrong keys are reported and left out, and empty ones
   * count as absent.
   */
  static Map<String, Node.Entry> checked(
      Mapping<?, ?> mapping, Map<String, Node.Entry> written, Reading at) {
    GivenKeys keys = new GivenKeys(mapping, written, at);
    written.forEach(keys::add);
    keys.addHoistedList();
    mapping.exclusiveGroups().forEach(keys::keepFirstOf);
    mapping.requiredGroups().forEach(keys::requireOneOf);
    return keys.given;
  }

  private void add(String spelt, Node.Entry entry) {
    String name = mapping.nameOf(spelt);
    boolean isOwn = mapping.ownNames().contains(name);
    if (!isOwn && !mapping.isOfItem(name)) {
      at.key(spelt, entry.line())
          .error(
              FileCode.UNKNOWN_KEY,
              "there is no such key",
              mapping.hintFor(spelt).orElseGet(() -> UnknownKeys.remedy(spelt, mapping, at)));
    } else if (!entry.value().isNull()
        && (isOwn ? given : ofItem).putIfAbsent(name, entry) != null) {
      at.key(spelt, entry.line())
          .error(
              FileCode.DUPLICATE_KEY,
              name + " is given twice, under two names",
              "keep one of the two");
    }
  }

  /** Makes a list of one item from the item's keys that stand directly in the mapping. */
  private void addHoistedList() {
    Mapping.Hoisted hoisted = mapping.hoisted();
    if (hoisted == null || ofItem.isEmpty()) {
      return;
    }
    String list = hoisted.list();
    int line = ofItem.values().iterator().next().line();
    Node items = new Node.Sequence(List.of(new Node.Table(ofItem, line)), line);
    if (given.putIfAbsent(list, new Node.Entry(items, line)) != null) {
      ofItem.forEach(
          (name, entry) ->
              at.key(name, entry.line())
                  .error(
                      CoreCode.CONFLICT,
                      name + " stands beside " + list,
                      "move it into one of the " + list));
    }
  }

  private void keepFirstOf(List<String> group) {
    List<String> present = given.keySet().stream().filter(group::contains).toList();
    for (String later : present.subList(Math.min(1, present.size()), present.size())) {
      at.key(later, Objects.requireNonNull(given.remove(later)).line())
          .error(
              CoreCode.CONFLICT,
              later + " and " + present.get(0) + " exclude each other",
              "keep one of the two");
    }
  }

  private void requireOneOf(List<String> group) {
    if (group.stream().noneMatch(name -> given.containsKey(name) || isMisspelt(name))) {
      at.error(CoreCode.MISSING_VALUE, String.join(" or ", group) + " is missing", "add it");
    }
  }

  /** A misspelt key has been reported already, and is not also missing. */
  private boolean isMisspelt(String name) {
    Set<String> names = mapping.ownNames();
    return written.keySet().stream()
        .anyMatch(
            key -> !names.contains(key) && Spelling.nearest(key, names).equals(Optional.of(name)));
  }
}
