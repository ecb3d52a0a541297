package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.util.Copies;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Describes a {@link Mapping} in JSON Schema. */
final class MappingSchema {
  private MappingSchema() {}

  static Map<String, Object> of(Mapping<?, ?> mapping) {
    Map<String, Object> properties = new LinkedHashMap<>();
    mapping.allNames().forEach(name -> properties.put(name, property(mapping, name)));
    // Not every validator resolves merge keys first.
    properties.put("<<", Map.of("description", "Merges the keys of an anchored mapping."));
    Map<String, Object> object =
        new HashMap<>(
            Map.of("type", "object", "properties", properties, "additionalProperties", false));
    if (!mapping.requiredGroups().isEmpty()) {
      object.put(
          "allOf",
          mapping.requiredGroups().stream()
              .map(group -> Schemas.requiring(withAliases(mapping, group)))
              .toList());
    }
    return mapping
        .shorthandKey()
        .map(key -> Map.<String, Object>of("anyOf", List.of(property(mapping, key), object)))
        .orElse(object);
  }

  private static Map<String, Object> property(Mapping<?, ?> mapping, String name) {
    String actual = mapping.nameOf(name);
    return Copies.plus(
        Schemas.orNull(mapping.codecOf(name).orElseThrow().schema()),
        "description",
        actual.equals(name) ? mapping.descriptionOf(name) : "Another name for `" + actual + "`.");
  }

  private static List<String> withAliases(Mapping<?, ?> mapping, List<String> names) {
    return mapping.allNames().stream()
        .filter(name -> names.contains(mapping.nameOf(name)))
        .toList();
  }
}
