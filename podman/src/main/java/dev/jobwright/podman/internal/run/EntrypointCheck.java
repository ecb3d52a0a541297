package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Optional;

/** Fails a shell step that an image's ENTRYPOINT has swallowed. See require_shell.sh. */
final class EntrypointCheck {
  /** The function to call before the engine. */
  static final ShellFunction MOUNT_MARKER =
      ShellFunction.load(RunResources.FILES, "mount_shell_marker");

  private static final ShellFunction REQUIRE_SHELL =
      ShellFunction.load(RunResources.FILES, "require_shell");

  private EntrypointCheck() {}

  /** A directory is no image, and has no ENTRYPOINT. */
  static boolean isNeeded(StepContainer container) {
    ContainerSpec spec = container.spec();
    return container.runsShell()
        && !new HpcModules(container).shareContainer()
        && !spec.entrypoint().equals(Optional.of(""))
        && (spec.entrypoint().isPresent() || !spec.image().isPath());
  }

  /** The engine's command. */
  static Command around(Command engine, Optional<String> warningSignal) {
    ShellFunction function =
        REQUIRE_SHELL.with(" WARNING_SIGNAL", warningSignal.map(name -> " " + name).orElse(""));
    return engine.runBy(function);
  }
}
