package dev.jobwright.sdk.combined;

import dev.jobwright.core.Diagnostic;
import java.util.List;
import java.util.stream.Collectors;

/** How a job did, and why. */
record Verdict(Kind kind, String reason) {
  enum Kind {
    /** It did all that it says. */
    RIGHT,
    /** Jobwright did not queue it. */
    REFUSED,
    /** It did something else, and each difference had a warning. */
    WARNED,
    WRONG
  }

  static Verdict refused(List<Diagnostic> errors) {
    return new Verdict(Kind.REFUSED, lines(errors));
  }

  static Verdict of(List<Mismatch> mismatches, List<Diagnostic> warnings) {
    List<Mismatch> silent =
        mismatches.stream()
            .filter(it -> warnings.stream().noneMatch(it.aspect()::isForetoldBy))
            .toList();
    if (!silent.isEmpty()) {
      return new Verdict(Kind.WRONG, lines(silent) + lines(warnings));
    }
    return new Verdict(mismatches.isEmpty() ? Kind.RIGHT : Kind.WARNED, lines(mismatches));
  }

  Verdict with(String more) {
    return new Verdict(kind, reason + more);
  }

  private static String lines(List<?> items) {
    return items.stream().map(item -> item + "\n").collect(Collectors.joining());
  }
}
