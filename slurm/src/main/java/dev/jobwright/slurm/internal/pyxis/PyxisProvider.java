package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Images;
import dev.jobwright.core.internal.container.LauncherPlugin;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.slurm.internal.step.SlurmPlatform;
import java.util.List;

/**
 * Pyxis, which starts all tasks of a step on one node in one Enroot container. The image goes to
 * each srun and never to sbatch, since a script that runs in a container could not call srun.
 */
public final class PyxisProvider implements LauncherPlugin {
  /** Called by the service loader. */
  public PyxisProvider() {}

  @Override
  public boolean runs(ContainerSpec.Engine engine) {
    return engine == ContainerSpec.Engine.PYXIS;
  }

  @Override
  public boolean leavesToOthers(ImageReference image) {
    return Images.needsApptainer(image) && !EnrootImage.isSquashfs(image);
  }

  @Override
  public Launcher launcher() {
    return Launcher.SRUN;
  }

  @Override
  public boolean isAvailableOn(Platform platform) {
    return platform instanceof SlurmPlatform;
  }

  @Override
  public Layer layer(StepContainer container) {
    return new PyxisLayer(container);
  }

  @Override
  public List<Word> launcherOptions(StepContainer container) {
    return new PyxisOptions(container).words();
  }

  @Override
  public Layer launchOnce(StepContainer container) {
    return new OneTask(container);
  }
}
