package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Launcher;
import java.util.Optional;

/**
 * The launcher chosen for a step.
 *
 * @param launcher never {@link Launcher#AUTO}
 * @param pmi the PMI plugin that connects the ranks. For an MPI's own launcher, it is the plugin
 *     that works the same way.
 */
public record Launch(Launcher launcher, Optional<String> pmi, Layer layer) {
  /** The program is started once, directly. */
  public static final Launch DIRECT = new Launch(Launcher.NONE, Optional.empty(), inner -> inner);

  /** The launcher's provider; empty if the program is started directly. */
  public Optional<LauncherProvider> provider() {
    return Services.launcher(launcher);
  }

  /** Whether the scheduler starts the tasks: see {@link LauncherProvider#usesScheduler}. */
  public boolean usesScheduler() {
    return provider().filter(LauncherProvider::usesScheduler).isPresent();
  }

  /** How the ranks that it starts find each other. */
  public PmiChannel channel() {
    String plugin = pmi.orElse("none");
    if (plugin.startsWith("pmix")) {
      return PmiChannel.PMIX;
    }
    return plugin.equals("pmi2") ? PmiChannel.SOCKET : PmiChannel.NONE;
  }

  /** The same launch, with further needs of the launcher itself. */
  public Launch and(Layer outer) {
    return new Launch(launcher, pmi, inner -> outer.around(layer.around(inner)));
  }
}
