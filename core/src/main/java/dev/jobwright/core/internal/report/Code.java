package dev.jobwright.core.internal.report;

import dev.jobwright.core.internal.util.Spelling;

/** A diagnostic code. Each module lists its own in an enum, and docs/diagnostics.md lists all. */
public interface Code {
  /** The enum constant's name. */
  String name();

  /** The code as users see it: {@code UNKNOWN_KEY} is {@code unknown-key}. */
  default String id() {
    return Spelling.of(name());
  }
}
