package dev.jobwright.core.internal.report;

import dev.jobwright.core.Diagnostic;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** The one implementation of {@link Diagnostic}. */
public record Finding(
    Severity severity,
    String code,
    String field,
    String message,
    String remedy,
    Optional<String> file,
    OptionalInt line)
    implements Diagnostic {

  public static Finding of(
      Severity severity, Code code, String field, String message, String remedy) {
    return new Finding(
        severity, code.id(), field, message, remedy, Optional.empty(), OptionalInt.empty());
  }

  public static Finding from(Diagnostic diagnostic) {
    return (Finding) diagnostic;
  }

  public Finding about(String otherField) {
    return new Finding(severity, code, otherField, message, remedy, file, line);
  }

  Finding saying(String otherMessage) {
    return new Finding(severity, code, field, otherMessage, remedy, file, line);
  }

  public Finding at(String otherFile, OptionalInt otherLine) {
    if (otherLine.orElse(0) == Origin.OVERRIDE) {
      return at("--with", OptionalInt.empty());
    }
    return new Finding(severity, code, field, message, remedy, Optional.of(otherFile), otherLine);
  }

  @Override
  public String toString() {
    StringBuilder out = new StringBuilder();
    if (file.isPresent()) {
      out.append(file.get()).append(line.isPresent() ? ":" + line.getAsInt() : "").append(": ");
    }
    out.append(severity.name().toLowerCase(Locale.ROOT)).append(": ");
    if (!field.isEmpty()) {
      out.append(field).append(": ");
    }
    return out.append(message)
        .append(" [")
        .append(code)
        .append("]\n  fix: ")
        .append(remedy)
        .toString();
  }
}
