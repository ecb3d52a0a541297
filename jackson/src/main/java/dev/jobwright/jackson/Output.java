package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.TokenWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Writes to a mapper's generator directly, so that none of its settings changes a form. */
final class Output extends TokenWriter {
  static final Form.Writer<String> TEXT = (text, out) -> out.writeText(text);

  private final JsonGenerator out;
  private final Optional<JsonGenerator> yaml;

  Output(JsonGenerator out) {
    super(out);
    this.out = out;
    this.yaml = Formats.yamlBehind(out);
  }

  @Override
  protected void writeText(String text) throws IOException {
    if (yaml.isPresent()) {
      Yaml.writeText(text, out, yaml.get());
    } else {
      out.writeString(text);
    }
  }

  void begin() throws IOException {
    out.writeStartObject();
  }

  void end() throws IOException {
    out.writeEndObject();
  }

  void text(String key, String text) throws IOException {
    out.writeFieldName(key);
    writeText(text);
  }

  void text(String key, Optional<String> text) throws IOException {
    if (text.isPresent()) {
      text(key, text.get());
    }
  }

  void flag(String key, boolean flag) throws IOException {
    out.writeBooleanField(key, flag);
  }

  void number(String key, OptionalInt number) throws IOException {
    if (number.isPresent()) {
      out.writeNumberField(key, number.getAsInt());
    }
  }

  void number(String key, Optional<BigDecimal> number) throws IOException {
    if (number.isPresent()) {
      out.writeFieldName(key);
      BigDecimal shortest = number.get().stripTrailingZeros();
      if (shortest.scale() <= 0) {
        writeWhole(shortest.longValueExact());
      } else {
        out.writeNumber(shortest);
      }
    }
  }

  void node(String key, Node node) throws IOException {
    out.writeFieldName(key);
    write(node);
  }

  <T> void list(String key, List<T> items, Form.Writer<T> item) throws IOException {
    out.writeArrayFieldStart(key);
    for (T each : items) {
      item.write(each, this);
    }
    out.writeEndArray();
  }

  <T> void listIfAny(String key, List<T> items, Form.Writer<T> item) throws IOException {
    if (!items.isEmpty()) {
      list(key, items, item);
    }
  }

  <T> void table(String key, Map<?, T> values, Form.Writer<T> value) throws IOException {
    out.writeObjectFieldStart(key);
    for (Map.Entry<?, T> entry : values.entrySet()) {
      out.writeFieldName(entry.getKey().toString());
      value.write(entry.getValue(), this);
    }
    out.writeEndObject();
  }
}
