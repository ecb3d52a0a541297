package dev.jobwright.core.internal.model;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** Decides which defaults one job takes, and remembers their keys as a job file spells them. */
public final class DefaultsMerge {
  private final Set<String> closed = new HashSet<>();
  private final Set<String> taken = new HashSet<>();

  /** Keeps defaults from this key and all below it, since the job has its own say there. */
  public void close(String key) {
    closed.add(key);
  }

  public boolean isOpen(String key) {
    int dot = key.lastIndexOf('.');
    return !closed.contains(key) && (dot < 0 || isOpen(key.substring(0, dot)));
  }

  /** Whether the job takes a default that it lacks. If so, the caller must set it. */
  public boolean takes(String key, boolean lacking) {
    boolean takes = lacking && isOpen(key);
    if (takes) {
      taken.add(key);
    }
    return takes;
  }

  public <T> void value(String key, Optional<T> own, Optional<T> given, Consumer<T> set) {
    if (takes(key, own.isEmpty() && given.isPresent())) {
      set.accept(given.orElseThrow());
    }
  }

  public void count(String key, OptionalInt own, OptionalInt given, Consumer<Integer> set) {
    if (takes(key, own.isEmpty() && given.isPresent())) {
      set.accept(given.orElseThrow());
    }
  }

  /** A list is taken whole, or not at all. */
  public <T> void list(String key, List<T> own, List<T> given, Consumer<T> add) {
    if (takes(key, own.isEmpty() && !given.isEmpty())) {
      given.forEach(add);
    }
  }

  /** For a flag that is false unless it is set. */
  public void flag(String key, boolean own, boolean given, Consumer<Boolean> set) {
    if (takes(key, !own && given)) {
      set.accept(true);
    }
  }

  /** The keys that have taken a default. */
  public Set<String> taken() {
    return Set.copyOf(taken);
  }
}
