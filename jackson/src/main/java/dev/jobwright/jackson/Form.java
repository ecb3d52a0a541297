package dev.jobwright.jackson;

import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** How one type is read and written. */
record Form<T>(Class<T> type, BiFunction<Node, Reading, T> reader, Writer<T> writer) {
  @FunctionalInterface
  interface Writer<T> {
    void write(T value, Output out) throws IOException;
  }

  static <T> Form<T> of(Class<T> type, Codec<T> codec) {
    return new Form<>(type, codec::read, (value, out) -> out.write(codec.write(value)));
  }

  /** The form of this class. The keys of files are initialized only if it is a spec or a part. */
  static Optional<Form<?>> find(Class<?> type) {
    if (!type.getName().startsWith("dev.jobwright.")) {
      return Optional.empty();
    }
    return among(RunForms.ALL.stream(), type).or(() -> among(SpecForms.ALL.stream(), type));
  }

  /** The form of a class that is written as one string, and so can be the key of a map. */
  static Optional<Form<?>> findForKey(Class<?> type) {
    return among(RunForms.KEYS.stream(), type);
  }

  private static Optional<Form<?>> among(Stream<Form<?>> forms, Class<?> type) {
    return forms.filter(form -> form.type().isAssignableFrom(type)).findFirst();
  }
}
