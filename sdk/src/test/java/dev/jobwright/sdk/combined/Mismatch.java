package dev.jobwright.sdk.combined;

import dev.jobwright.core.Diagnostic;
import java.util.regex.Pattern;

/** A difference between what a job says and what happened. */
record Mismatch(Aspect aspect, String detail) {
  /**
   * What can differ. Each has a pattern for the code and field of the warnings that are about it.
   */
  enum Aspect {
    LAYOUT(NOTHING),
    END(NOTHING),
    TASKS("not-enforced STEP.resources|mpi-guess STEP.launcher"),
    NODES("not-enforced STEP.resources|(not-enforced|unused-tasks) resources(.nodes)?"),
    ARGUMENTS(NOTHING),
    VARIABLES(NOTHING),
    DIRECTORY(NOTHING),
    CONTAINER(NOTHING),
    CPUS(NOTHING),
    GPUS("not-enforced (gpus|STEP.gpus|STEP.resources)"),
    FILES(NOTHING),
    AT_ONCE("(not-enforced|conflict) STEP.parallel");

    private final String warnings;

    Aspect(String warnings) {
      this.warnings = warnings.replace("STEP", "steps\\[\\d+]");
    }
  }

  private static final String NOTHING = "";
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  /** Whether this diagnostic told the user of this very difference. A note does not. */
  boolean isForetoldBy(Diagnostic found) {
    return found.severity() == Diagnostic.Severity.WARNING
        && (found.code() + " " + found.field()).matches(aspect.warnings);
  }

  @Override
  public String toString() {
    return aspect
        + ": "
        + CONTROL.matcher(detail).replaceAll(c -> "<%02x>".formatted((int) c.group().charAt(0)));
  }
}
