package dev.jobwright.podman.internal.run;

import dev.jobwright.core.internal.spi.StepContainer;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The shell function that names a task's container, and stops it when the task ends. */
final class ContainerWatchdog {
  private static final ShellFunction GUARD =
      ShellFunction.load(RunResources.FILES, "guard_container");
  private static final String RUNTIME_DIRECTORY = RunResources.FILES.shell("runtime-directory.sh");

  private static final String RELAY_TERM = RunResources.FILES.shell("relay-term.sh");

  private ContainerWatchdog() {}

  /** The function, which takes the job's id and then the engine's words. */
  static ShellFunction of(Dialect dialect, StepContainer container) {
    // The warning signal is meant for the program, and must not stop the container.
    Set<String> ignored = new LinkedHashSet<>(List.of("INT", "QUIT", "USR1", "USR2"));
    container.forwardedSignal().ifPresent(ignored::add);
    List<String> stopping =
        Stream.of("HUP", "TERM").filter(signal -> !ignored.contains(signal)).toList();
    boolean relays =
        dialect == Dialect.PODMAN && container.isSignalledWithItsJob() && stopping.contains("TERM");
    return GUARD
        .renamed("guard_" + Spelling.of(dialect.name()))
        .withLines("PODMAN_ONLY", dialect == Dialect.PODMAN ? RUNTIME_DIRECTORY : "")
        .withLines("RELAY_TERM", relays ? RELAY_TERM : "")
        .with("IGNORED_SIGNALS", String.join(" ", ignored))
        .with("STOPPING_SIGNALS", String.join(" ", stopping));
  }
}
