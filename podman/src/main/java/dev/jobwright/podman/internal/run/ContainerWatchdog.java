package dev.jobwright.podman.internal.run;

import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The shell functions that name a task's container, and stop it when the task ends. */
record ContainerWatchdog(Dialect dialect, StepContainer container) {
  private static final ShellFunction GUARD =
      ShellFunction.load(RunResources.FILES, "guard_container");
  private static final ShellFunction OUTLAST =
      ShellFunction.load(RunResources.FILES, "outlast_container");
  private static final ShellFunction PASS_WARNING =
      ShellFunction.load(RunResources.FILES, "pass_warning");
  private static final String RUNTIME_DIRECTORY = RunResources.FILES.shell("runtime-directory.sh");
  private static final String WITHOUT_PMI = RunResources.FILES.shell("without-pmi.sh");
  private static final String RELAY_TERM = RunResources.FILES.shell("relay-term.sh");

  /** The function to call before the engine. It takes the job's id and then the engine's words. */
  ShellFunction guard() {
    Set<String> ignored = ignoredSignals();
    List<String> stopping =
        Stream.of("HUP", "TERM").filter(signal -> !ignored.contains(signal)).toList();
    return GUARD
        .renamed("guard_" + dialect.name().toLowerCase(Locale.ROOT) + variant())
        .withLines("PODMAN_ONLY", ownLines())
        .withLines("RELAY_TERM", relaysTerm() ? RELAY_TERM : "")
        .with("IGNORED_SIGNALS", String.join(" ", ignored))
        .with("STOPPING_SIGNALS", String.join(" ", stopping));
  }

  /** The engine's command, such that a cancelled task lasts as long as its container. */
  Command around(Command engine) {
    if (!relaysTerm() || container.hasTerminal()) {
      return engine;
    }
    return engine.runBy(OUTLAST.with("IGNORED_SIGNALS", String.join(" ", ignoredSignals())));
  }

  /** The engine's command, such that it gets a warning signal that is sent to its task alone. */
  Command passingWarning(Command engine) {
    return container
        .signalOfTask()
        .map(signal -> PASS_WARNING.with("WARNING_SIGNAL", signal))
        .map(engine::runBy)
        .orElse(engine);
  }

  /** Where only a launcher's tasks need the relay, one script may hold both forms. */
  private String variant() {
    return relaysTerm() && !container.step().platform().endsWithScript() ? "_task" : "";
  }

  private String ownLines() {
    return switch (dialect) {
      case PODMAN -> RUNTIME_DIRECTORY;
      case PODMAN_HPC -> WITHOUT_PMI;
      case DOCKER -> "";
    };
  }

  private boolean relaysTerm() {
    return dialect.isPodman()
        && container.isSignalledWithItsJob()
        && !ignoredSignals().contains("TERM");
  }

  /** The warning signal is meant for the program, and must not stop the container. */
  private Set<String> ignoredSignals() {
    Set<String> ignored = new LinkedHashSet<>(List.of("INT", "QUIT", "USR1", "USR2"));
    container.forwardedSignal().ifPresent(ignored::add);
    return ignored;
  }
}
