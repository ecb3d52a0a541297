package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.Deserializers;
import com.fasterxml.jackson.databind.deser.KeyDeserializers;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.File;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a value from its {@link Form}. */
final class FormDeserializer<T> extends JsonDeserializer<T> {
  /** What stands for the file in diagnostics, if the mapper reads none. */
  private static final String NO_FILE = "input";

  private final Form<T> form;

  private FormDeserializer(Form<T> form) {
    this.form = form;
  }

  static Deserializers forValues() {
    return new Deserializers.Base() {
      @Override
      public @Nullable JsonDeserializer<?> findBeanDeserializer(
          JavaType type, DeserializationConfig config, BeanDescription description) {
        return Form.find(type.getRawClass()).map(FormDeserializer::of).orElse(null);
      }

      @Override
      public @Nullable JsonDeserializer<?> findEnumDeserializer(
          Class<?> type, DeserializationConfig config, BeanDescription description) {
        return Form.find(type).map(FormDeserializer::of).orElse(null);
      }

      @Override
      public boolean hasDeserializerFor(DeserializationConfig config, Class<?> type) {
        return Form.find(type).isPresent();
      }
    };
  }

  static KeyDeserializers forKeys() {
    return new KeyDeserializers() {
      @Override
      public @Nullable KeyDeserializer findKeyDeserializer(
          JavaType type, DeserializationConfig config, BeanDescription description) {
        return Form.findForKey(type.getRawClass()).map(Key::new).orElse(null);
      }
    };
  }

  private static <T> JsonDeserializer<?> of(Form<T> form) {
    return new FormDeserializer<>(form);
  }

  @Override
  public Class<T> handledType() {
    return form.type();
  }

  @Override
  public boolean isCachable() {
    return true;
  }

  /** Values are immutable, so one that is merged into is replaced. */
  @Override
  public Boolean supportsUpdate(DeserializationConfig config) {
    return false;
  }

  @Override
  public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
    JsonLocation start = parser.currentTokenLocation();
    Reading reading = readingAt(start);
    Input input =
        new Input(
            parser,
            reading,
            Formats.comesFromJson(Objects.requireNonNullElse(context.getParser(), parser)));
    Node node;
    try {
      node = input.read();
    } catch (RefusedException e) {
      throw RefusedInputException.at(input.path(), parser, start, form.type(), e);
    }
    try {
      return read(form, node, reading);
    } catch (RefusedException e) {
      throw RefusedInputException.in(node, parser, start, form.type(), e);
    }
  }

  /** Jackson's YAML writes no type id before a single value. */
  @Override
  public Object deserializeWithType(
      JsonParser parser, DeserializationContext context, TypeDeserializer types)
      throws IOException {
    return parser.currentToken().isScalarValue()
        ? deserialize(parser, context)
        : types.deserializeTypedFromAny(parser, context);
  }

  /** No file is opened for a value, and it has no parameters. */
  private static Reading readingAt(JsonLocation start) {
    return Reading.of(
        start.contentReference().getRawContent() instanceof File file ? file.toString() : NO_FILE,
        Optional.empty(),
        name -> Optional.empty());
  }

  private static <T> T read(Form<T> form, Node node, Reading reading) {
    T value;
    try {
      value = form.reader().apply(node, reading);
    } catch (Fields.Incomplete e) {
      throw new RefusedException(reading.diagnostics());
    }
    if (reading.diagnostics().stream().anyMatch(Diagnostic::isError)) {
      throw new RefusedException(reading.diagnostics());
    }
    return value;
  }

  private static final class Key extends KeyDeserializer {
    private final Form<?> form;

    Key(Form<?> form) {
      this.form = form;
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) throws IOException {
      JsonParser parser = context.getParser();
      JsonLocation start = parser.currentTokenLocation();
      Node node = Node.Scalar.of(key);
      try {
        return read(form, node, readingAt(start));
      } catch (RefusedException e) {
        throw RefusedInputException.in(node, parser, start, form.type(), e);
      }
    }
  }
}
