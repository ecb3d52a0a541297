package dev.jobwright.podman.internal.run;

import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The shell function that names a task's container, and stops it when the task ends. */
final class ContainerWatchdog {
  private static final ShellFunction GUARD =
      ShellFunction.load(RunResources.FILES, "guard_container");
  private static final String RUNTIME_DIRECTORY = RunResources.FILES.shell("runtime-directory.sh");

  private ContainerWatchdog() {}

  /**
   * The function, which takes the job's id and then the engine's words.
   *
   * @param warning the signal that is meant for the program, and must not stop the container
   */
  static ShellFunction of(Dialect dialect, Optional<String> warning) {
    Set<String> ignored = new LinkedHashSet<>(List.of("INT", "QUIT", "USR1", "USR2"));
    warning.ifPresent(ignored::add);
    List<String> stopping =
        Stream.of("HUP", "TERM").filter(signal -> !ignored.contains(signal)).toList();
    return GUARD
        .renamed("guard_" + Spelling.of(dialect.name()))
        .withLines("PODMAN_ONLY", dialect == Dialect.PODMAN ? RUNTIME_DIRECTORY : "")
        .with("IGNORED_SIGNALS", String.join(" ", ignored))
        .with("STOPPING_SIGNALS", String.join(" ", stopping));
  }
}
