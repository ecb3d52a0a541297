package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.RefusedException;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** How one type of value is read from a file, written to one, and described in JSON Schema. */
public interface Codec<T> {
  /**
   * Reads a value. Mistakes in its parts are reported, and those parts left out.
   *
   * @throws RefusedException if no value can be made; the caller reports that at this place
   */
  T read(Node node, Reading at);

  Node write(T value);

  /** The JSON Schema of what {@link #read} accepts, as maps, lists, strings and flags. */
  Map<String, Object> schema();

  /** This codec, or the one that a {@link #lazy} one stands for. */
  default Codec<T> actual() {
    return this;
  }

  /** A codec of three functions. */
  static <T> Codec<T> of(
      BiFunction<Node, Reading, T> read, Function<T, Node> write, Map<String, Object> schema) {
    return of(read, write, () -> schema);
  }

  /** The same for a codec that holds others, whose schemas would initialize every lazy one. */
  static <T> Codec<T> of(
      BiFunction<Node, Reading, T> read,
      Function<T, Node> write,
      Supplier<Map<String, Object>> schema) {
    return new Codec<>() {
      @Override
      public T read(Node node, Reading at) {
        return read.apply(node, at);
      }

      @Override
      public Node write(T value) {
        return write.apply(value);
      }

      @Override
      public Map<String, Object> schema() {
        return schema.get();
      }
    };
  }

  /** A codec of another type with the same YAML form. {@code from} may throw a refusal. */
  default <U> Codec<U> map(Function<T, U> from, Function<U, T> to) {
    return of(
        (node, at) -> from.apply(read(node, at)), value -> write(to.apply(value)), this::schema);
  }

  /** A codec that is initialized only when a file has its key, to keep the start fast. */
  static <T> Codec<T> lazy(Supplier<Codec<T>> codec) {
    return new Codec<>() {
      @Override
      public T read(Node node, Reading at) {
        return codec.get().read(node, at);
      }

      @Override
      public Node write(T value) {
        return codec.get().write(value);
      }

      @Override
      public Map<String, Object> schema() {
        return codec.get().schema();
      }

      @Override
      public Codec<T> actual() {
        return codec.get().actual();
      }
    };
  }
}
