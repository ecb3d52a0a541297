package dev.jobwright.jackson;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.sdk.internal.yaml.WrongType;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The fields of a status or diagnostic that is being read. Unlike a spec, such a value is written
 * by programs, so a key that is not known is taken for a newer version's and passed over.
 */
final class Fields {
  /** A required field is missing or wrong, which has been reported. */
  static final class Incomplete extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The digits are limited, since a number such as 1e999999999 takes minutes to convert. */
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,19}(\\.\\d{1,30})?([eE][-+]?\\d{1,2})?");

  private final Map<String, Node.Entry> entries;
  private final Reading at;

  /**
   * @throws RefusedException if the node is not a mapping
   */
  Fields(Node node, Reading at) {
    this.entries = Codecs.entries(node);
    this.at = at;
  }

  <T> Optional<T> optional(String key, BiFunction<Node, Reading, T> reader) {
    Node.Entry entry = entries.get(key);
    return entry == null || entry.value().isNull() ? Optional.empty() : read(key, entry, reader);
  }

  <T> T required(String key, BiFunction<Node, Reading, T> reader) {
    Node.Entry entry = entries.get(key);
    if (entry == null || entry.value().isNull()) {
      throw Require.refusal(CoreCode.MISSING_VALUE, "", key + " is missing", "add it");
    }
    return read(key, entry, reader).orElseThrow(Incomplete::new);
  }

  /** Reads text as it is: no reference is resolved, and nothing in it draws a warning. */
  static String text(Node node, Reading at) {
    return Codecs.RAW.read(node, at);
  }

  static int integer(Node node, Reading at) {
    return number(node, at, "a whole number", BigDecimal::intValueExact);
  }

  /** Reads a number, and converts it with a function that throws if it does not fit. */
  static <T> T number(Node node, Reading at, String expected, Function<BigDecimal, T> convert) {
    String text = Codecs.LITERAL.read(node, at);
    try {
      if (NUMBER.matcher(text).matches()) {
        return convert.apply(new BigDecimal(text));
      }
    } catch (ArithmeticException e) {
      throw Require.invalid("", text + " is not " + expected + " in range", "correct it");
    }
    throw Require.invalid(
        "", Report.quote(text) + " is not " + expected, "write digits only, such as 4");
  }

  static <T> BiFunction<Node, Reading, T> parsed(Function<String, T> parse) {
    return (node, at) -> parse.apply(text(node, at));
  }

  static <T> BiFunction<Node, Reading, List<T>> list(BiFunction<Node, Reading, T> item) {
    return (node, at) -> {
      if (!(node instanceof Node.Sequence list)) {
        throw WrongType.of(node, "a list", "write [a, b]");
      }
      return IntStream.range(0, list.items().size())
          .mapToObj(
              i -> {
                Node next = list.items().get(i);
                Reading place = at.item(i, next.line());
                return place.attempt(() -> item.apply(next, place));
              })
          .flatMap(Optional::stream)
          .toList();
    };
  }

  static <K, T> BiFunction<Node, Reading, Map<K, T>> table(
      Function<String, K> key, BiFunction<Node, Reading, T> value) {
    return (node, at) -> {
      Fields fields = new Fields(node, at);
      Map<K, T> values = new LinkedHashMap<>();
      fields.entries.forEach(
          (name, entry) ->
              fields
                  .read(
                      name, entry, (v, place) -> Map.entry(key.apply(name), value.apply(v, place)))
                  .ifPresent(pair -> values.put(pair.getKey(), pair.getValue())));
      return values;
    };
  }

  static int index(String key) {
    if (!key.matches("0|[1-9]\\d{0,9}") || Long.parseLong(key) > Integer.MAX_VALUE) {
      throw Require.invalid(
          "", Report.quote(key) + " is not a task's index", "write digits only, such as 4");
    }
    return Integer.parseInt(key);
  }

  private <T> Optional<T> read(String key, Node.Entry entry, BiFunction<Node, Reading, T> reader) {
    Reading place = at.key(key, entry.line());
    return place.attempt(() -> reader.apply(entry.value(), place));
  }
}
