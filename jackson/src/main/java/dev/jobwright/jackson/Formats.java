package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.util.Optional;

/** Tells what a parser reads and a generator writes, without loading the optional YAML classes. */
final class Formats {
  private static final String JSON = "com.fasterxml.jackson.core.json.";
  private static final String YAML = "com.fasterxml.jackson.dataformat.yaml.";

  private Formats() {}

  /** The parser that gave the current token. A sequence of parsers changes it as it goes. */
  static JsonParser behind(JsonParser parser) {
    return parser instanceof JsonParserDelegate wrapper ? behind(wrapper.delegate()) : parser;
  }

  static Optional<JsonGenerator> yamlBehind(JsonGenerator out) {
    return out instanceof JsonGeneratorDelegate wrapper
        ? yamlBehind(wrapper.delegate())
        : Optional.of(out).filter(generator -> isFrom(YAML, generator));
  }

  /** Whether it reads JSON text itself, and not a tree or a buffer. */
  static boolean readsJson(JsonParser parser) {
    return isFrom(JSON, parser);
  }

  /** Whether it reads YAML text itself. */
  static boolean readsYaml(JsonParser parser) {
    return isFrom(YAML, parser);
  }

  /** Whether a mapper's outermost parser reads JSON text, or a tree or buffer of a JSON mapper. */
  static boolean comesFromJson(JsonParser outermost) {
    JsonParser parser = behind(outermost);
    ObjectCodec mapper = parser.getCodec();
    return readsJson(parser)
        || (!readsYaml(parser)
            && mapper != null
            && JsonFactory.FORMAT_NAME_JSON.equals(mapper.getFactory().getFormatName()));
  }

  private static boolean isFrom(String prefix, Object value) {
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
