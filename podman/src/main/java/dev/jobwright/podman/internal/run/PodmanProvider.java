package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.internal.container.ContainerProvider;
import dev.jobwright.core.internal.container.Images;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.podman.internal.image.ImageTemplates;
import java.util.List;
import java.util.Optional;

/** Podman, podman-hpc and Docker as layers of a step. */
public final class PodmanProvider implements ContainerProvider {
  /** Called by the service loader. */
  public PodmanProvider() {}

  @Override
  public boolean runs(ContainerSpec.Engine engine) {
    return Dialect.of(engine).isPresent();
  }

  @Override
  public Optional<ContainerSpec.Engine> claims(ImageReference image) {
    return Optional.of(ContainerSpec.Engine.PODMAN)
        .filter(any -> !image.isPath() && !Images.needsApptainer(image));
  }

  @Override
  public boolean signalsOnlyFirstProcess() {
    return true;
  }

  @Override
  public boolean bringsSitePmi(StepContainer container) {
    return new HpcModules(container).bringCrayMpich();
  }

  @Override
  public boolean usesDaemon(ContainerSpec.Engine engine) {
    return engine == ContainerSpec.Engine.DOCKER;
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(ImageTemplates.DOCKERFILE, RunResources.STEP.template());
  }

  @Override
  public Layer layer(StepContainer container) {
    return new PodmanLayer(container, Dialect.of(container.engine()).orElseThrow());
  }
}
