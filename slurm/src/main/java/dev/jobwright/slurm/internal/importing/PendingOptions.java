package dev.jobwright.slurm.internal.importing;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.directive.ParsedOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The directives of one component that have not yet been given a typed form. */
final class PendingOptions {
  private final List<ParsedOption> pending;
  private final String prefix;
  private final Set<String> keptNative;
  private final SourceFile file;

  /**
   * Starts with all of a component's directives.
   *
   * @param prefix leads to the component's fields; it is empty or ends in a dot
   * @param keptNative the fields that must stay unset
   */
  PendingOptions(
      List<ParsedOption> directives, String prefix, Set<String> keptNative, SourceFile file) {
    this.pending = new ArrayList<>(directives);
    this.prefix = prefix;
    this.keptNative = keptNative;
    this.file = file;
  }

  /** Every use of these options, in order. */
  List<ParsedOption> all(String... names) {
    List<String> wanted = List.of(names);
    return pending.stream().filter(directive -> wanted.contains(directive.name())).toList();
  }

  /**
   * Offers the last use of these options, which is the one that counts. If it is taken, all uses
   * are done with; if it is declined or refused, all stay native.
   */
  boolean offer(String field, Predicate<ParsedOption> taker, String... names) {
    List<ParsedOption> uses = all(names);
    if (uses.isEmpty() || keptNative.contains(prefix + field)) {
      return false;
    }
    ParsedOption last = uses.get(uses.size() - 1);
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

  /** Sets a field from an option's value, if the reader finds a typed form for it. */
  <T> boolean take(
      String name, String field, Function<String, Optional<T>> reader, Consumer<T> setter) {
    return offer(
        field,
        directive -> {
          Optional<T> value = Optional.ofNullable(directive.value()).flatMap(reader);
          value.ifPresent(setter);
          return value.isPresent();
        },
        name);
  }

  void takeText(String name, String field, Consumer<String> setter) {
    take(name, field, Optional::of, setter);
  }

  /** Sets a field if the option is given without a value. */
  void takeFlag(String name, String field, Runnable setter) {
    if (offer(field, directive -> directive.value() == null, name)) {
      setter.run();
    }
  }

  void drop(String... names) {
    List<String> done = List.of(names);
    pending.removeIf(directive -> done.contains(directive.name()));
  }

  /** Adds all that is left as native options. */
  void keepRest(SlurmOptions.Builder slurm) {
    for (ParsedOption directive : pending) {
      String value = directive.value();
      slurm.option(
          value == null
              ? NativeOption.flag(directive.name())
              : NativeOption.of(directive.name(), value));
      file.locate(prefix + "slurm.options." + directive.name(), directive.line());
    }
  }
}
