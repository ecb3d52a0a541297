package dev.jobwright.core.internal.check;

import dev.jobwright.core.internal.util.ResourceFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** The facts in {@code known-schedulers.properties}, which says why core has them. */
public final class KnownSchedulers {
  private static final Properties FACTS = new Properties();

  static {
    try {
      FACTS.load(
          new StringReader(
              ResourceFiles.of(file -> KnownSchedulers.class.getResourceAsStream(file))
                  .text("known-schedulers.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private KnownSchedulers() {}

  public static String fact(String key) {
    return Objects.requireNonNull(FACTS.getProperty(key), key);
  }

  public static Optional<String> find(String key) {
    return Optional.ofNullable(FACTS.getProperty(key));
  }

  public static List<String> list(String key) {
    return List.of(fact(key).split(" ", -1));
  }

  public static Vocabulary vocabulary(String id) {
    return new Vocabulary(
        fact(id + ".title"),
        list(id + ".variable-prefixes"),
        list(id + ".commands"),
        fact(id + ".remedy"));
  }

  static List<Vocabulary> vocabularies() {
    return list("schedulers").stream().map(KnownSchedulers::vocabulary).toList();
  }
}
