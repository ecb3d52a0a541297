package dev.jobwright.core;

import dev.jobwright.core.internal.report.Finding;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Thrown when input has errors. It holds all that were found, and the warnings beside them. */
public final class RefusedException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** A diagnostic without its optionals, which cannot be serialized. */
  private record Stored(
      Diagnostic.Severity severity,
      String code,
      String field,
      String message,
      String remedy,
      @Nullable String file,
      @Nullable Integer line)
      implements Serializable {
    static Stored of(Diagnostic found) {
      return new Stored(
          found.severity(),
          found.code(),
          found.field(),
          found.message(),
          found.remedy(),
          found.file().orElse(null),
          found.line().isPresent() ? found.line().getAsInt() : null);
    }

    Diagnostic diagnostic() {
      return new Finding(
          severity,
          code,
          field,
          message,
          remedy,
          Optional.ofNullable(file),
          line == null ? OptionalInt.empty() : OptionalInt.of(line));
    }
  }

  /** Null in an exception that an earlier release has serialized. */
  private final Stored @Nullable [] stored;

  /** Makes an exception whose message lists the diagnostics. */
  public RefusedException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.stored = diagnostics.stream().map(Stored::of).toArray(Stored[]::new);
  }

  /** Everything that was found. */
  public List<Diagnostic> diagnostics() {
    return stored == null ? List.of() : Stream.of(stored).map(Stored::diagnostic).toList();
  }

  /** The diagnostics that caused the refusal. */
  public List<Diagnostic> errors() {
    return diagnostics().stream().filter(Diagnostic::isError).toList();
  }
}
