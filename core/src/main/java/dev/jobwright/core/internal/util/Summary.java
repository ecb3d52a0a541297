package dev.jobwright.core.internal.util;

import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A value's {@code toString()}: one line that leaves out what is not set, and cuts what is long.
 */
public final class Summary {
  private static final int MOST_ITEMS = 8;
  private static final int LONGEST_VALUE = 400;

  private final StringJoiner parts;

  private Summary(String type) {
    parts = new StringJoiner(", ", type + "{", "}");
  }

  public static Summary of(String type) {
    return new Summary(type);
  }

  /** Adds a value, unless it is empty or false. */
  public Summary add(String name, Object value) {
    if (value instanceof Optional<?> optional) {
      optional.ifPresent(present -> put(name, present));
    } else if (value instanceof OptionalInt number) {
      number.ifPresent(present -> put(name, present));
    } else if (value instanceof Collection<?> items) {
      if (!items.isEmpty()) {
        Stream<String> first = items.stream().limit(MOST_ITEMS).map(Object::toString);
        String more = items.size() > MOST_ITEMS ? ", ... " + items.size() + " in all" : "";
        put(name, first.collect(Collectors.joining(", ", "[", more + "]")));
      }
    } else if (!value.equals(false)) {
      put(name, value);
    }
    return this;
  }

  public Summary addUnless(String name, Object value, Object usual) {
    return value.equals(usual) ? this : add(name, value);
  }

  /** Adds only the size of code, which may set variables. */
  public Summary addCode(String name, Optional<String> code) {
    return add(
        name,
        code.map(text -> text.lines().count())
            .map(lines -> lines + (lines == 1 ? " line" : " lines")));
  }

  @Override
  public String toString() {
    return parts.toString();
  }

  private void put(String name, Object value) {
    String text = value.toString().replace("\n", "\\n").replace("\r", "\\r");
    parts.add(
        name
            + "="
            + (text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text));
  }
}
