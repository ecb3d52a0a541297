package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The codec of a mapping with fixed keys. Reading starts from a builder or a placeholder value, and
 * applies the keys in the order of their declaration. A mapping is defined in a static initializer,
 * and never changed afterwards.
 *
 * @param <T> the value
 * @param <B> what is changed while reading
 */
public final class Mapping<T, B> implements Codec<T> {
  private record Key<T, B, V>(
      String description, Codec<V> codec, Function<T, Optional<V>> get, BiFunction<B, V, B> set) {
    B apply(B target, Node node, Reading at) {
      return at.attempt(() -> set.apply(target, codec.read(node, at))).orElse(target);
    }

    Optional<Node> write(T value) {
      return get.apply(value).map(codec::write);
    }
  }

  /** A limit, since adding items one at a time takes quadratic time. */
  private static final int MOST_ITEMS = 10_000;

  private final Supplier<B> seed;
  private final Function<B, T> finish;
  private final Map<String, Key<T, B, ?>> keys = new LinkedHashMap<>();
  private final Map<String, String> aliases = new LinkedHashMap<>();
  private final Map<String, String> hints = new LinkedHashMap<>();
  private final List<List<String>> exclusive = new ArrayList<>();
  private final List<List<String>> required = new ArrayList<>();
  private @Nullable String shorthand;
  private @Nullable Hoisted hoisted;

  /** A list of mappings, whose only item may be written into this mapping itself. */
  record Hoisted(String list, Mapping<?, ?> item) {}

  private Mapping(Supplier<B> seed, Function<B, T> finish) {
    this.seed = seed;
    this.finish = finish;
  }

  /** For a value with a builder. */
  public static <T, B> Mapping<T, B> of(Supplier<B> builder, Function<B, T> build) {
    return new Mapping<>(builder, build);
  }

  /** For a value with {@code with} methods. */
  public static <T> Mapping<T, T> from(T placeholder) {
    return new Mapping<>(() -> placeholder, value -> value);
  }

  /** Adds a key. It is written if the getter gives a value. */
  public <V> Mapping<T, B> key(
      String name,
      String description,
      Codec<V> codec,
      Function<T, Optional<V>> get,
      BiFunction<B, V, B> set) {
    keys.put(name, new Key<>(description, codec, get, set));
    return this;
  }

  /** Adds a key that is written unless it has its default value. */
  public <V> Mapping<T, B> defaulted(
      String name,
      String description,
      Codec<V> codec,
      Function<T, V> get,
      BiFunction<B, V, B> set) {
    V defaultValue = get.apply(placeholder());
    return key(
        name,
        description,
        codec,
        value -> Optional.of(get.apply(value)).filter(Predicate.not(defaultValue::equals)),
        set);
  }

  /** Adds a key that must be given. */
  public <V> Mapping<T, B> required(
      String name,
      String description,
      Codec<V> codec,
      Function<T, V> get,
      BiFunction<B, V, B> set) {
    required.add(List.of(name));
    return key(name, description, codec, get.andThen(Optional::of), set);
  }

  /** Adds a key for an optional whole number. */
  public Mapping<T, B> count(
      String name,
      String description,
      Function<T, OptionalInt> get,
      BiFunction<B, Integer, B> set) {
    return key(
        name,
        description,
        Codecs.INTEGER,
        value -> get.apply(value).stream().boxed().findFirst(),
        set);
  }

  /** Adds a key for a list whose items are added one by one. */
  public <V> Mapping<T, B> each(
      String name,
      String description,
      Codec<List<V>> codec,
      Function<T, List<V>> get,
      BiFunction<B, V, B> add) {
    return defaulted(
        name,
        description,
        codec,
        get,
        (target, items) -> {
          if (items.size() > MOST_ITEMS) {
            throw Require.refusal(
                FileCode.TOO_LARGE,
                "",
                "the list has more than " + MOST_ITEMS + " items",
                "shorten it");
          }
          B changed = target;
          for (V item : items) {
            changed = add.apply(changed, item);
          }
          return changed;
        });
  }

  /** Adds a key for a free mapping whose entries are put one by one. */
  public <V> Mapping<T, B> entries(
      String name,
      String description,
      Codec<Map<String, V>> codec,
      Function<T, Map<String, V>> get,
      Put<B, V> put) {
    return each(
        name,
        description,
        codec.map(map -> List.copyOf(map.entrySet()), Mapping::toMap),
        value -> List.copyOf(get.apply(value).entrySet()),
        (target, entry) -> put.put(target, entry.getKey(), entry.getValue()));
  }

  /** Puts one entry. */
  @FunctionalInterface
  public interface Put<B, V> {
    B put(B target, String key, V value);
  }

  /** Accepts another name for a key. */
  public Mapping<T, B> alias(String other, String name) {
    aliases.put(other, name);
    return this;
  }

  /** Gives this remedy for keys that do not exist, but that users are likely to try. */
  public Mapping<T, B> hint(String remedy, String... unknown) {
    List.of(unknown).forEach(name -> hints.put(name, remedy));
    return this;
  }

  /** Refuses two of these keys together. */
  public Mapping<T, B> atMostOneOf(String... names) {
    exclusive.add(List.of(names));
    return this;
  }

  /** Requires one of these keys, and refuses two. */
  public Mapping<T, B> exactlyOneOf(String... names) {
    required.add(List.of(names));
    return atMostOneOf(names);
  }

  /** Lets the value of this key stand for the whole mapping, as in {@code gpus: 2}. */
  public Mapping<T, B> shorthand(String name) {
    shorthand = name;
    return this;
  }

  /**
   * Allows the keys of a list's only item directly in this mapping, unless their names are taken.
   */
  public Mapping<T, B> hoisting(String list, Mapping<?, ?> item) {
    hoisted = new Hoisted(list, item);
    return this;
  }

  /** Lets another class add its keys. */
  public Mapping<T, B> and(UnaryOperator<Mapping<T, B>> more) {
    return more.apply(this);
  }

  T placeholder() {
    return finish.apply(seed.get());
  }

  /** The node as a mapping, if it is the shorthand for one. */
  public Node inLongForm(Node node) {
    return shorthand == null || node instanceof Node.Table ? node : Node.Table.of(shorthand, node);
  }

  /** For a value such as {@code checkpoint: true}, the error lists the keys of a small mapping. */
  private Map<String, Node.Entry> entries(Node node) {
    if (node instanceof Node.Scalar word && word.text().matches("\\w+") && keys.size() < 10) {
      throw WrongType.of(node, "a mapping", "give its keys: " + String.join(", ", keys.keySet()));
    }
    return Codecs.entries(node);
  }

  /** The name that an alias stands for. */
  public String nameOf(String key) {
    return aliases.getOrDefault(key, key);
  }

  public Optional<Codec<?>> codecOf(String key) {
    return find(key).map(Key::codec);
  }

  String descriptionOf(String key) {
    return find(key).orElseThrow().description();
  }

  Optional<String> hintFor(String unknown) {
    return Optional.ofNullable(hints.get(unknown));
  }

  /** The groups of which at most one key may be given. */
  List<List<String>> exclusiveGroups() {
    return Collections.unmodifiableList(exclusive);
  }

  /** The groups of which one key must be given. */
  List<List<String>> requiredGroups() {
    return Collections.unmodifiableList(required);
  }

  Optional<String> shorthandKey() {
    return Optional.ofNullable(shorthand);
  }

  /** The names of its own keys, without aliases, in the order of their declaration. */
  Set<String> ownNames() {
    return Collections.unmodifiableSet(keys.keySet());
  }

  /** Every name that it accepts. */
  public Set<String> allNames() {
    Set<String> names = new LinkedHashSet<>(keys.keySet());
    names.addAll(aliases.keySet());
    names.addAll(hoistable().keySet());
    return names;
  }

  @Nullable Hoisted hoisted() {
    return hoisted;
  }

  /** Whether the key is that of the hoisted list's item. */
  public boolean isOfItem(String key) {
    return hoisted != null && !keys.containsKey(key) && hoisted.item().keys.containsKey(key);
  }

  /** Whether the table has another key that excludes this one. */
  boolean isOverruled(String key, Node.Table table) {
    Set<String> given = table.entries().keySet();
    if (hoisted != null && key.equals(hoisted.list())) {
      return hoisted.item().required.stream().flatMap(List::stream).anyMatch(given::contains);
    }
    return (hoisted != null && isOfItem(key) ? hoisted.item().exclusive : exclusive)
        .stream()
            .filter(group -> group.contains(key))
            .flatMap(List::stream)
            .anyMatch(other -> !other.equals(key) && given.contains(other));
  }

  @Override
  public T read(Node node, Reading at) {
    Map<String, Node.Entry> written = entries(inLongForm(node));
    Map<String, Node.Entry> given = GivenKeys.checked(this, written, at);
    B target = seed.get();
    for (Map.Entry<String, Key<T, B, ?>> key : keys.entrySet()) {
      Node.Entry entry = given.get(key.getKey());
      if (entry != null) {
        Node.Entry own = written.get(key.getKey());
        boolean isHoisted =
            hoisted != null
                && hoisted.list().equals(key.getKey())
                && (own == null || own.value().isNull());
        Reading place = isHoisted ? at.hoistedList() : at.key(key.getKey(), entry.line());
        target = key.getValue().apply(target, entry.value(), place.under(this, key.getKey()));
      }
    }
    return finish.apply(target);
  }

  @Override
  public Node write(T value) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    keys.forEach(
        (name, key) ->
            key.write(value)
                .ifPresent(
                    node -> {
                      if (hoisted != null
                          && name.equals(hoisted.list())
                          && node instanceof Node.Sequence list
                          && list.items().size() == 1
                          && list.items().get(0) instanceof Node.Table only
                          && hoistable().keySet().containsAll(only.entries().keySet())) {
                        entries.putAll(only.entries());
                      } else {
                        entries.put(name, new Node.Entry(node, 0));
                      }
                    }));
    Node.Entry only = entries.size() == 1 ? entries.get(shorthand) : null;
    return only == null || only.value() instanceof Node.Table
        ? new Node.Table(entries, 0)
        : only.value();
  }

  @Override
  public Map<String, Object> schema() {
    return MappingSchema.of(this);
  }

  private Optional<Key<?, ?, ?>> find(String key) {
    return Optional.ofNullable(isOfItem(key) ? hoistable().get(key) : keys.get(nameOf(key)));
  }

  private Map<String, Key<?, ?, ?>> hoistable() {
    Map<String, Key<?, ?, ?>> free = new LinkedHashMap<>();
    if (hoisted != null) {
      free.putAll(hoisted.item().keys);
      free.keySet().removeAll(keys.keySet());
    }
    return free;
  }

  private static <V> Map<String, V> toMap(List<Map.Entry<String, V>> entries) {
    Map<String, V> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }
}
