package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The codecs of single values, lists and free mappings. */
public final class Codecs {
  private static final Map<String, Object> SCALAR =
      Map.of("type", List.of("string", "number", "boolean"));

  /** Text in which no reference is resolved, such as shell code. */
  public static final Codec<String> RAW =
      Codec.of((node, at) -> Scalars.text(node), Node.Scalar::of, SCALAR);

  /** Text with references. */
  public static final Codec<Word> WORD =
      Codec.of(
          (node, at) -> Scalars.word(Scalars.text(node), !((Node.Scalar) node).plain(), at),
          word -> Node.Scalar.of(word.toString()),
          SCALAR);

  /** A word that names a file or folder. */
  public static final Codec<Word> PATH =
      Codec.of(
          (node, at) -> {
            WindowsPaths.checkPath(Scalars.text(node), at);
            return WORD.read(node, at);
          },
          WORD::write,
          SCALAR);

  /** One word, for a value that holds a list of words. */
  public static final Codec<List<Word>> ONE_WORD = WORD.map(List::of, words -> words.get(0));

  /** Text that is needed before the job runs: it may read parameters, and nothing else. */
  public static final Codec<String> TEXT = WORD.map(Scalars::fixed, Word::text);

  /** The text of a number or flag, whose spelling does not matter. */
  public static final Codec<String> LITERAL =
      Codec.of(
          (node, at) -> node instanceof Node.Converted value ? value.text() : TEXT.read(node, at),
          Node.Scalar::bare,
          SCALAR);

  public static final Codec<Integer> INTEGER =
      Codec.of(
          (node, at) -> Scalars.integer(LITERAL.read(node, at)),
          Node.Scalar::bare,
          Map.of("type", List.of("integer", "string")));

  public static final Codec<Double> DECIMAL =
      Codec.of(
          (node, at) -> Scalars.decimal(LITERAL.read(node, at)),
          Node.Scalar::bare,
          Map.of("type", List.of("number", "string")));

  public static final Codec<Boolean> FLAG =
      Codec.of(
          (node, at) -> Scalars.flag(LITERAL.read(node, at)),
          Node.Scalar::bare,
          Map.of("type", List.of("boolean", "string")));

  /** Names in a list, or in one text with commas between them. */
  public static final Codec<List<String>> NAMES =
      Codec.of(
          (node, at) ->
              node instanceof Node.Sequence
                  ? list(TEXT).read(node, at)
                  : Arrays.stream(TEXT.read(node, at).split(",", -1)).map(String::strip).toList(),
          names ->
              names.stream().allMatch(name -> name.equals(name.strip()) && !name.contains(","))
                  ? oneOrMore(TEXT).write(names)
                  : list(TEXT).write(names),
          oneOrMore(TEXT).schema());

  /** The codec of a list, which knows that of its items. */
  private record ListOf<T>(Codec<T> item, Codec<List<T>> whole) implements Codec<List<T>> {
    @Override
    public List<T> read(Node node, Reading at) {
      return whole.read(node, at);
    }

    @Override
    public Node write(List<T> values) {
      return whole.write(values);
    }

    @Override
    public Map<String, Object> schema() {
      return whole.schema();
    }
  }

  private Codecs() {}

  /** The codec of the value under these keys, one within the other; for a list, of its items. */
  public static Codec<?> under(Codec<?> mapping, String... keys) {
    Codec<?> codec = mapping;
    for (String key : keys) {
      codec = ((Mapping<?, ?>) codec.actual()).codecOf(key).orElseThrow().actual();
      codec = codec instanceof ListOf<?> list ? list.item() : codec;
    }
    return codec;
  }

  /** A value with a {@code parse} method that reads its {@code toString()}. */
  public static <T> Codec<T> parsed(Function<String, T> parse) {
    return TEXT.map(parse, Object::toString);
  }

  /** A constant, in any letter case, written in lower case with dashes. */
  public static <E extends Enum<E>> Codec<E> choice(Class<E> type) {
    return choice(List.of(type.getEnumConstants()), constant -> Spelling.of(constant.name()));
  }

  /** One of these values, by its name in any letter case and with any separators. */
  public static <E> Codec<E> choice(List<E> values, Function<E, String> name) {
    List<String> names = values.stream().map(name).toList();
    return Codec.of(
        (node, at) -> {
          String text = TEXT.read(node, at);
          return values.stream()
              .filter(value -> Spelling.folded(name.apply(value)).equals(Spelling.folded(text)))
              .findFirst()
              .orElseThrow(
                  () ->
                      Require.invalid(
                          "",
                          Report.quote(text) + " is not one of the choices",
                          suggestion(text, names)));
        },
        value -> Node.Scalar.of(name.apply(value)),
        () ->
            Map.of(
                "anyOf",
                List.of(
                    Map.of("enum", names),
                    Map.of("type", "string", "pattern", Schemas.anySpelling(names)))));
  }

  /** The name of a signal, with or without SIG. */
  public static <E extends Enum<E>> Codec<E> signal(Class<E> type) {
    Codec<E> names = choice(List.of(type.getEnumConstants()), Enum::name);
    return Codec.of(
        (node, at) -> names.read(TEXT.write(TEXT.read(node, at).replaceFirst("(?i)^SIG", "")), at),
        names::write,
        TEXT.schema());
  }

  public static <T> Codec<List<T>> list(Codec<T> item) {
    return new ListOf<>(item, listOf(item));
  }

  private static <T> Codec<List<T>> listOf(Codec<T> item) {
    return Codec.of(
        (node, at) -> {
          if (!(node instanceof Node.Sequence list)) {
            throw WrongType.of(node, "a list", "begin each item with \"- \", or write [a, b]");
          }
          List<T> values = new ArrayList<>();
          for (int i = 0; i < list.items().size(); i++) {
            Node next = list.items().get(i);
            Reading place = at.item(i, next.line());
            // A placeholder for a refused item keeps the later items at their indices.
            place
                .attempt(() -> item.read(next, place))
                .or(
                    () ->
                        item instanceof Mapping<T, ?> mapping
                            ? Optional.of(mapping.placeholder())
                            : Optional.empty())
                .ifPresent(values::add);
          }
          return values;
        },
        values -> new Node.Sequence(values.stream().map(item::write).toList(), 0),
        () -> Map.of("type", "array", "items", Schemas.orNull(item.schema())));
  }

  /** A list, or its one item alone. */
  public static <T> Codec<List<T>> oneOrMore(Codec<T> item) {
    Codec<List<T>> list = list(item);
    return new ListOf<>(
        item,
        Codec.of(
            (node, at) ->
                node instanceof Node.Sequence ? list.read(node, at) : List.of(item.read(node, at)),
            values -> values.size() == 1 ? item.write(values.get(0)) : list.write(values),
            () -> Map.of("anyOf", List.of(item.schema(), list.schema()))));
  }

  /** A mapping whose keys are the user's. */
  public static <T> Codec<Map<String, T>> table(Codec<T> value) {
    return table(value, UnaryOperator.identity());
  }

  /** Named items as one mapping, or as a list of mappings if a name is repeated. */
  public static <T, V> Codec<List<T>> namedItems(
      Codec<V> value,
      BiFunction<String, V, T> item,
      Function<T, String> nameOf,
      Function<T, V> valueOf) {
    return oneOrMore(table(value))
        .map(
            tables ->
                tables.stream()
                    .flatMap(table -> table.entrySet().stream())
                    .map(entry -> item.apply(entry.getKey(), entry.getValue()))
                    .toList(),
            items -> {
              List<Map<String, V>> tables = new ArrayList<>();
              for (T next : items) {
                String name = nameOf.apply(next);
                if (tables.isEmpty() || tables.get(tables.size() - 1).containsKey(name)) {
                  tables.add(new LinkedHashMap<>());
                }
                tables.get(tables.size() - 1).put(name, valueOf.apply(next));
              }
              return tables;
            });
  }

  /** A mapping whose keys are names of variables. */
  public static <T> Codec<Map<String, T>> variables(Codec<T> value) {
    return table(value, name -> Require.variableName("", name));
  }

  private static <T> Codec<Map<String, T>> table(Codec<T> value, UnaryOperator<String> checkKey) {
    return Codec.of(
        (node, at) -> {
          Map<String, T> values = new LinkedHashMap<>();
          entries(node)
              .forEach(
                  (key, entry) -> {
                    Reading place = at.key(key, entry.line());
                    Scalars.warnOfLookalike(key, /* quoted= */ false, place);
                    if (place.attempt(() -> checkKey.apply(key)).isPresent()) {
                      place
                          .attempt(() -> value.read(entry.value(), place))
                          .ifPresent(read -> values.put(key, read));
                    }
                  });
          return values;
        },
        values -> {
          Map<String, Node.Entry> entries = new LinkedHashMap<>();
          values.forEach((key, each) -> entries.put(key, new Node.Entry(value.write(each), 0)));
          return new Node.Table(entries, 0);
        },
        () -> Map.of("type", "object", "additionalProperties", Schemas.orNull(value.schema())));
  }

  public static Map<String, Node.Entry> entries(Node node) {
    if (node instanceof Node.Table table) {
      return table.entries();
    }
    throw WrongType.of(
        node, "a mapping", "write \"key: value\" pairs, with a blank after each colon");
  }

  static String suggestion(String given, Collection<String> known) {
    return Spelling.nearest(given, known)
        .map(near -> "did you mean " + near + "?")
        .orElse("use one of " + String.join(", ", known));
  }
}
