package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Launcher;
import java.util.Optional;

/**
 * The launcher chosen for a step.
 *
 * @param launcher never {@link Launcher#AUTO}
 * @param pmi the PMI plugin that connects the ranks. For an MPI's own launcher, it is the plugin
 *     that works the same way.
 * @param nodes where it starts one task on each node, for torchrun
 */
public record Launch(
    Launcher launcher, Optional<String> pmi, Layer layer, Optional<NodeGroup> nodes) {
  /** The program is started once, directly. */
  public static final Launch DIRECT = new Launch(Launcher.NONE, Optional.empty(), inner -> inner);

  public Launch(Launcher launcher, Optional<String> pmi, Layer layer) {
    this(launcher, pmi, layer, Optional.empty());
  }

  /** The same launch, whose tasks are one on each of these nodes. */
  public Launch on(NodeGroup group) {
    return new Launch(launcher, pmi, layer, Optional.of(group));
  }

  /** The launcher's provider; empty if the job's shell starts the program, or torchrun, itself. */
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
    return new Launch(launcher, pmi, inner -> outer.around(layer.around(inner)), nodes);
  }
}
