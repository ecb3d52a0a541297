package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.PropertyMetadata;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.Deserializers;
import com.fasterxml.jackson.databind.deser.KeyDeserializers;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a value from its {@link Form}. */
final class FormDeserializer<T> extends JsonDeserializer<T> implements ContextualDeserializer {
  /** What stands for the file in diagnostics, if the mapper reads none. */
  private static final String NO_FILE = "input";

  private final Form<T> form;

  /** Whether it reads a property that is itself marked with {@code @JsonMerge}. */
  private final boolean isAskedToMerge;

  private FormDeserializer(Form<T> form, boolean isAskedToMerge) {
    this.form = form;
    this.isAskedToMerge = isAskedToMerge;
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
    return new FormDeserializer<>(form, false);
  }

  @Override
  public Class<T> handledType() {
    return form.type();
  }

  @Override
  public boolean isCachable() {
    return true;
  }

  @Override
  public JsonDeserializer<?> createContextual(
      DeserializationContext context, @Nullable BeanProperty property) {
    PropertyMetadata.MergeInfo merge =
        property != null && property.getType().hasRawClass(form.type())
            ? property.getMetadata().getMergeInfo()
            : null;
    return merge == null || merge.fromDefaults ? this : new FormDeserializer<>(form, true);
  }

  /**
   * Values are immutable, so a merge into what holds one replaces it. Jackson would do so in
   * silence for a merge into the value itself too, unless it is told to try the update.
   */
  @Override
  public Boolean supportsUpdate(DeserializationConfig config) {
    return isAskedToMerge;
  }

  /** An object may be only a part of the value, and reading it alone would lose the rest. */
  @Override
  public T deserialize(JsonParser parser, DeserializationContext context, T old)
      throws IOException {
    // A map that is merged into updates its entries without asking whether they support it.
    if (!parser.hasToken(JsonToken.START_OBJECT)
        || parser.getParsingContext().getParent().getCurrentValue() instanceof Map) {
      return deserialize(parser, context);
    }
    return context.reportInputMismatch(
        this,
        "a %s is immutable and cannot be updated or merged into; read a whole one, or change a copy"
            + " in Java, as with toBuilder()",
        form.type().getSimpleName());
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
