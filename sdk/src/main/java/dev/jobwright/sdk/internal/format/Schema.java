package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JSON Schema of all kinds of file, made from the same codecs that read them. */
public final class Schema {
  private Schema() {}

  /** The schema as maps with sorted keys, lists, strings and flags. */
  public static Object tree() {

    List<Object> cases = new ArrayList<>();
    Map<String, Object> definitions = new HashMap<>();
    for (Kind kind : Kind.values()) {
      Map<String, Object> isKind =
          new HashMap<>(
              Map.of(
                  "properties",
                  Map.of("kind", Codecs.choice(List.of(kind), Kind::toString).schema())));
      if (kind != Kind.DEFAULT) {
        isKind.put("required", List.of("kind"));
      }
      cases.add(Map.of("if", isKind, "then", Map.of("$ref", "#/definitions/" + kind)));
      definitions.put(kind.toString(), atTop(kind.format().codec().schema()));
    }
    Map<String, Object> header =
        Map.of(
            "kind",
            Copies.plus(
                Codecs.choice(Kind.class).schema(),
                "description",
                "The file describes this kind of thing. The default is `job`."),
            "version",
            Map.of(
                "enum",
                List.of(Document.VERSION, Integer.toString(Document.VERSION)),
                "description",
                "The file uses this version of the format. The default is 1."));
    return sorted(
        Map.of(
            "$schema",
            "http://json-schema.org/draft-07/schema#",
            "title",
            "Jobwright file",
            "type",
            "object",
            "properties",
            header,
            "allOf",
            cases,
            "definitions",
            definitions));
  }

  /** At the top of a file, {@link Document} accepts further keys and supplies a default name. */
  private static Map<String, Object> atTop(Map<String, Object> schema) {
    Map<String, Object> top = new HashMap<>(schema);
    top.put("patternProperties", Map.of("^(x-|(kind|version|[$]schema)$)", true));
    if (top.remove("allOf") instanceof List<?> required) {
      Object name = Schemas.requiring(List.of("name"));
      List<?> others = required.stream().filter(rule -> !rule.equals(name)).toList();
      if (!others.isEmpty()) {
        top.put("allOf", others);
      }
    }
    return top;
  }

  private static Object sorted(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> sorted = new TreeMap<>();
      map.forEach((key, inner) -> sorted.put(key.toString(), sorted(inner)));
      return sorted;
    }
    return value instanceof List<?> list ? list.stream().map(Schema::sorted).toList() : value;
  }
}
