package dev.jobwright.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.util.List;

/** Mappers as tools set them up. */
final class Mappers {
  static final ObjectMapper JSON = new ObjectMapper().registerModule(new JobwrightModule());
  static final ObjectMapper YAML = new YAMLMapper().registerModule(new JobwrightModule());

  static final ObjectMapper OPINIONATED =
      JsonMapper.builder()
          .addModule(new JobwrightModule())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_EMPTY, JsonInclude.Include.NON_EMPTY))
          .enable(
              SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS,
              SerializationFeature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED,
              SerializationFeature.WRITE_ENUMS_USING_INDEX)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  static final ObjectMapper FEW_QUOTES =
      YAMLMapper.builder()
          .addModule(new JobwrightModule())
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES, YAMLGenerator.Feature.LITERAL_BLOCK_STYLE)
          .disable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .build();

  static final List<ObjectMapper> ALL =
      List.of(
          JSON,
          YAML,
          OPINIONATED,
          FEW_QUOTES,
          JsonMapper.builder()
              .addModule(new JobwrightModule())
              .enable(JsonWriteFeature.WRITE_NUMBERS_AS_STRINGS)
              .build());

  private Mappers() {}

  /** Every mapper reads the value back: from its text, from that text's tree, and from maps. */
  static void assertReadBack(Object value, Class<?> type) throws IOException {
    for (ObjectMapper mapper : ALL) {
      String text = mapper.writeValueAsString(value);
      assertThat(mapper.readValue(text, type)).as(text).isEqualTo(value);
      assertThat(mapper.treeToValue(mapper.readTree(text), type)).as(text).isEqualTo(value);
      assertThat(mapper.treeToValue(mapper.valueToTree(value), type)).as(text).isEqualTo(value);
    }
    // The other mappers' settings would apply to the maps, which are no longer ours.
    for (ObjectMapper mapper : List.of(JSON, YAML)) {
      assertThat(mapper.convertValue(mapper.convertValue(value, Object.class), type))
          .isEqualTo(value);
    }
  }
}
