package dev.jobwright.core.internal.container;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.Platform;
import java.util.List;

/**
 * An engine that is options of a launcher, and no program of its own. Nothing of a task runs
 * outside its container. So its {@link #layer} leaves no lines for each task: they run once, in the
 * job's shell.
 */
public interface LauncherPlugin extends ContainerProvider {
  /** The one launcher that can start its containers. */
  Launcher launcher();

  /** Whether a step without a launcher can call it here. */
  boolean isAvailableOn(Platform platform);

  /** The options that it adds to the launcher's. */
  List<Word> launcherOptions(StepContainer container);

  /** The launcher of a container that has none: it starts one task, where the script runs. */
  Layer launchOnce(StepContainer container);
}
