package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.Serializers;
import dev.jobwright.core.RefusedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes a value in its {@link Form}. */
final class FormSerializer<T> extends JsonSerializer<T> {
  private final Form<T> form;

  private FormSerializer(Form<T> form) {
    this.form = form;
  }

  static Serializers forValues() {
    return new Serializers.Base() {
      @Override
      public @Nullable JsonSerializer<?> findSerializer(
          SerializationConfig config, JavaType type, BeanDescription description) {
        return Form.find(type.getRawClass()).map(FormSerializer::of).orElse(null);
      }
    };
  }

  static Serializers forKeys() {
    return new Serializers.Base() {
      @Override
      public @Nullable JsonSerializer<?> findSerializer(
          SerializationConfig config, JavaType type, BeanDescription description) {
        return Form.findForKey(type.getRawClass()).isPresent() ? new Key() : null;
      }
    };
  }

  private static <T> JsonSerializer<?> of(Form<T> form) {
    return new FormSerializer<>(form);
  }

  @Override
  public Class<T> handledType() {
    return form.type();
  }

  @Override
  public void serialize(T value, JsonGenerator out, SerializerProvider provider)
      throws IOException {
    try {
      form.writer().write(value, new Output(out));
    } catch (RefusedException e) {
      throw JsonMappingException.from(out, e.getMessage(), e);
    }
  }

  /** The id names the public type, and stands outside the form, which may be a single word. */
  @Override
  public void serializeWithType(
      T value, JsonGenerator out, SerializerProvider provider, TypeSerializer types)
      throws IOException {
    WritableTypeId id =
        types.writeTypePrefix(out, types.typeId(value, form.type(), JsonToken.VALUE_STRING));
    serialize(value, out, provider);
    types.writeTypeSuffix(out, id);
  }

  private static final class Key extends JsonSerializer<Object> {
    @Override
    public void serialize(Object key, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeFieldName(RunForms.textOf(key));
    }
  }
}
