package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of JSON Schema that several codecs use. */
public final class Schemas {
  private Schemas() {}

  /** The schema with null allowed, which is how other YAML readers see an empty value. */
  static Map<String, Object> orNull(Map<String, Object> schema) {
    Object type = schema.get("type");
    if (type == null) {
      return Map.of("anyOf", List.of(schema, Map.of("type", "null")));
    }
    List<?> types = type instanceof List<?> several ? several : List.of(type);
    return Copies.plus(
        schema, "type", Stream.concat(types.stream(), Stream.of("null")).distinct().toList());
  }

  /** A pattern for the names in any letter case and with any separators, or for a parameter. */
  static String anySpelling(List<String> names) {
    StringJoiner pattern = new StringJoiner("|", "^(", ")$|\\$\\{");
    for (String name : names) {
      pattern.add(
          Spelling.folded(name)
              .chars()
              .mapToObj(c -> "[" + (char) c + (char) Character.toUpperCase(c) + "]")
              .collect(Collectors.joining("[-_ ]*")));
    }
    return pattern.toString();
  }

  /** The schema's rule that one of these keys is given. */
  public static Map<String, Object> requiring(List<String> names) {
    return Map.of("anyOf", names.stream().map(name -> Map.of("required", List.of(name))).toList());
  }
}
