package dev.jobwright.sdk.combined;

import dev.jobwright.core.Diagnostic;
import java.util.Set;
import java.util.regex.Pattern;

/** A difference between what a job says and what happened. */
record Mismatch(Aspect aspect, String detail) {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  /** What can differ, with the code and field of each warning that is about it. */
  enum Aspect {
    LAYOUT,
    END("missing-value setup[]"),
    ARGUMENTS,
    VARIABLES,
    DIRECTORY,
    FILES,
    CONTAINER,
    CPUS,
    /** A task lacks a GPU, or has one of the wrong kind. */
    GPUS("unsupported gpus"),
    /** A task can also use GPUs that are not its own. */
    GPU_SHARES("not-enforced gpus", "not-enforced steps[].gpus", "not-enforced steps[].resources"),
    /** The ranks of an MPI step. */
    WORLD,
    /** The ranks of any other step. */
    TASKS("not-enforced steps[].resources", "mpi-guess steps[].launcher"),
    NODES("unused-tasks resources", "not-enforced resources.nodes"),
    AT_ONCE("missing-value steps[].gpus", "conflict steps[].parallel");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable set.
    private final Set<String> warnings;

    Aspect(String... warnings) {
      this.warnings = Set.of(warnings);
    }

    /** Whether this diagnostic told the user of such a difference. A note does not. */
    boolean isForetoldBy(Diagnostic found) {
      return found.severity() == Diagnostic.Severity.WARNING
          && warnings.contains(found.code() + " " + found.field().replaceAll("\\d+", ""));
    }
  }

  @Override
  public String toString() {
    return aspect
        + ": "
        + CONTROL.matcher(detail).replaceAll(c -> "<%02x>".formatted((int) c.group().charAt(0)));
  }
}
