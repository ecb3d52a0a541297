package dev.jobwright.core.internal.importing;

import dev.jobwright.core.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The settings of a job or component that have no typed form yet. An importer offers them one by
 * one to the job's fields, and keeps the rest in the scheduler's own spelling, as native options.
 */
public final class PendingSettings {
  private final List<Setting> pending;
  private final String prefix;
  private final Set<String> keptNative;
  private final SourceFile file;

  /**
   * Starts with all settings, in the file's order.
   *
   * @param prefix starts the paths of the fields; it is empty or ends in a dot
   * @param keptNative the fields that must stay unset
   */
  public PendingSettings(
      List<? extends Setting> settings, String prefix, Set<String> keptNative, SourceFile file) {
    this.pending = new ArrayList<>(settings);
    this.prefix = prefix;
    this.keptNative = keptNative;
    this.file = file;
  }

  /** Every use of these settings, in order. */
  public List<Setting> all(String... names) {
    List<String> wanted = List.of(names);
    return pending.stream().filter(setting -> wanted.contains(setting.name())).toList();
  }

  /**
   * Offers the last use of these settings, which overrides the others. If the taker accepts it, all
   * uses are removed. If it returns false or throws {@link RefusedException}, all stay pending.
   */
  public boolean offer(String field, Predicate<Setting> taker, String... names) {
    List<Setting> uses = all(names);
    if (uses.isEmpty() || keptNative.contains(prefix + field)) {
      return false;
    }
    Setting last = uses.get(uses.size() - 1);
    try {
      if (String.valueOf(last.value()).length() > SourceFile.LONGEST_TYPED || !taker.test(last)) {
        return false;
      }
    } catch (RefusedException noTypedForm) {
      return false;
    }
    drop(names);
    file.locate(prefix + field, last.line());
    return true;
  }

  /** Sets a field from a setting's value, if the reader finds a typed form for it. */
  public <T> boolean take(
      String name, String field, Function<String, Optional<T>> reader, Consumer<T> setter) {
    return offer(
        field,
        setting -> {
          Optional<T> value = Optional.ofNullable(setting.value()).flatMap(reader);
          value.ifPresent(setter);
          return value.isPresent();
        },
        name);
  }

  public void takeText(String name, String field, Consumer<String> setter) {
    take(name, field, Optional::of, setter);
  }

  /** Sets a field if the setting is given without a value. */
  public void takeFlag(String name, String field, Runnable setter) {
    if (offer(field, setting -> setting.value() == null, name)) {
      setter.run();
    }
  }

  public void drop(String... names) {
    List<String> done = List.of(names);
    pending.removeIf(setting -> done.contains(setting.name()));
  }

  /** The settings that have no typed form. Each will be found under this field and its name. */
  public List<Setting> keepRestAs(String nativeField) {
    pending.forEach(
        setting -> file.locate(prefix + nativeField + "." + setting.name(), setting.line()));
    return List.copyOf(pending);
  }
}
