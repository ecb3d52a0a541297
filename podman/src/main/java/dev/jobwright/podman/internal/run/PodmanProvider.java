package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.ContainerProvider;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.StepContainer;
import dev.jobwright.podman.internal.image.ImageTemplates;
import java.util.List;

/** Podman and Docker as layers of a step. */
public final class PodmanProvider implements ContainerProvider {
  /** Called by the service loader. */
  public PodmanProvider() {}

  @Override
  public boolean runs(ContainerSpec.Engine engine) {
    return engine == ContainerSpec.Engine.PODMAN || engine == ContainerSpec.Engine.DOCKER;
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(ImageTemplates.DOCKERFILE, RunResources.STEP.template());
  }

  @Override
  public Layer layer(StepContainer container) {
    return new PodmanLayer(
        container,
        container.engine() == ContainerSpec.Engine.DOCKER ? Dialect.DOCKER : Dialect.PODMAN);
  }
}
