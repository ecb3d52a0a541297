package dev.jobwright.core;

import dev.jobwright.core.internal.report.Provenance;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** At most one extension of each class. Order and file positions do not count in equality. */
final class ExtensionSet<E> {
  private final List<E> all;

  private ExtensionSet(List<E> all) {
    this.all = all;
  }

  static <E> ExtensionSet<E> empty() {
    return new ExtensionSet<>(List.of());
  }

  ExtensionSet<E> with(E added) {
    Objects.requireNonNull(added, "extension");
    return new ExtensionSet<>(Copies.plus(without(added.getClass()).all, added));
  }

  ExtensionSet<E> without(Class<?> type) {
    Objects.requireNonNull(type, "type");
    return all.isEmpty()
        ? this
        : new ExtensionSet<>(all.stream().filter(extension -> !is(type, extension)).toList());
  }

  <T extends E> Optional<T> find(Class<T> type) {
    for (E extension : all) {
      if (is(type, extension)) {
        return Optional.of(type.cast(extension));
      }
    }
    return Optional.empty();
  }

  List<E> values() {
    return all.isEmpty()
        ? all
        : all.stream().filter(value -> !(value instanceof Provenance)).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExtensionSet<?> set
        && Set.copyOf(values()).equals(Set.copyOf(set.values()));
  }

  @Override
  public int hashCode() {
    return Set.copyOf(values()).hashCode();
  }

  @Override
  public String toString() {
    return values().toString();
  }

  /** A {@link Provenance} is found only by its own class, never by an interface that it has. */
  private static boolean is(Class<?> type, Object extension) {
    return extension instanceof Provenance
        ? type == extension.getClass()
        : type.isInstance(extension);
  }
}
