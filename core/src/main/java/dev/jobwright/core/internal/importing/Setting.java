package dev.jobwright.core.internal.importing;

import org.jspecify.annotations.Nullable;

/** One option that a scheduler's file sets. */
public interface Setting {
  String name();

  /** Null for a flag. */
  @Nullable String value();

  int line();
}
