package dev.jobwright.core.internal.report;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.Extensible;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one check, so that all are reported at once. Not thread-safe. */
public final class Report {
  private static final int LONGEST_QUOTE = 80;

  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private final @Nullable Origin origin;
  private final @Nullable DefaultedKeys defaulted;
  private boolean failed;

  public Report() {
    this.origin = null;
    this.defaulted = null;
  }

  /** A report that gives file and line, if the subject came from a file. */
  public Report(Extensible<? super Origin> subject) {
    this.origin = subject.extension(Origin.class).orElse(null);
    this.defaulted =
        subject instanceof JobSpec job ? job.extension(DefaultedKeys.class).orElse(null) : null;
    if (origin != null) {
      found.addAll(origin.warnings());
    }
  }

  public void error(Code code, String field, String message, String remedy) {
    add(Finding.of(Severity.ERROR, code, field, message, remedy));
  }

  public void warning(Code code, String field, String message, String remedy) {
    add(Finding.of(Severity.WARNING, code, field, message, remedy));
  }

  public void note(Code code, String field, String message, String remedy) {
    add(Finding.of(Severity.NOTE, code, field, message, remedy));
  }

  public void add(Diagnostic diagnostic) {
    failed |= diagnostic.isError();
    Diagnostic traced = defaulted == null ? diagnostic : defaulted.locate(diagnostic);
    found.add(origin == null ? traced : origin.locate(traced));
  }

  public void addAll(List<Diagnostic> diagnostics) {
    diagnostics.forEach(this::add);
  }

  /** Reports text that no process can receive: a NUL, or half of a surrogate pair. */
  public String text(String field, String text) {
    int at = firstUnusable(text);
    if (at >= 0) {
      error(
          CoreCode.CANNOT_ENCODE,
          field,
          quote(text)
              + (text.charAt(at) == 0
                  ? " holds a NUL, which ends a string on Linux"
                  : " is not valid Unicode"),
          "remove the character, or pass the data in a file");
    }
    return text;
  }

  /** The position of the first NUL or unpaired surrogate, or -1. */
  public static int firstUnusable(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != 0 && c < Character.MIN_SURROGATE) {
        continue;
      }
      if (Character.isHighSurrogate(c)
          && i + 1 < text.length()
          && Character.isLowSurrogate(text.charAt(i + 1))) {
        i++;
      } else if (c == 0 || Character.isSurrogate(c)) {
        return i;
      }
    }
    return -1;
  }

  public boolean isAboutFile() {
    return origin != null;
  }

  public boolean hasErrors() {
    return failed;
  }

  public List<Diagnostic> diagnostics() {
    return List.copyOf(found);
  }

  /** The warnings and notes; throws if there is an error. */
  public List<Diagnostic> orThrow() {
    if (failed) {
      throw new RefusedException(diagnostics());
    }
    return diagnostics();
  }

  /** The diagnostics of a rendering, whether it returns them or throws them. */
  public static List<Diagnostic> of(Supplier<List<Diagnostic>> rendering) {
    try {
      return rendering.get();
    } catch (RefusedException e) {
      return e.diagnostics();
    }
  }

  /** A user's value for a message: quoted, on one line, and not too long. */
  public static String quote(Object value) {
    String text = value.toString();
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .limit(LONGEST_QUOTE)
        .forEach(
            c -> {
              if (c == '\n') {
                out.append("\\n");
              } else if (isUnreadable(c)) {
                out.append(String.format(Locale.ROOT, "\\u%04x", c));
              } else {
                out.appendCodePoint(c);
              }
            });
    return out.append(text.codePointCount(0, text.length()) > LONGEST_QUOTE ? "...\"" : "\"")
        .toString();
  }

  /** Controls, half characters, and what looks like a blank or like nothing. */
  private static boolean isUnreadable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL, Character.SURROGATE -> true;
      case Character.SPACE_SEPARATOR, Character.FORMAT -> c != ' ' && Character.isBmpCodePoint(c);
      default -> false;
    };
  }
}
