package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.TemplateOwner;
import java.util.Optional;

/** A container engine, or several that share a command line, found as a service. */
public interface ContainerProvider extends TemplateOwner {
  /** Whether this provider writes the command lines of that engine. */
  boolean runs(ContainerSpec.Engine engine);

  /** The engine that this image means where neither the container nor the site names one. */
  default Optional<ContainerSpec.Engine> claims(ImageReference image) {
    return Optional.empty();
  }

  /** Whether a site's choice of this engine leaves the image to the engine that claims it. */
  default boolean leavesToOthers(ImageReference image) {
    return Images.needsApptainer(image);
  }

  /**
   * The layer that runs a command in the container. It delivers the command's variables and mounts.
   */
  Layer layer(StepContainer container);

  /** Whether the engine gives this container what the site's own PMI plugin needs. */
  default boolean bringsSitePmi(StepContainer container) {
    return false;
  }

  /** Whether a signal for the job reaches only the container's first process. */
  default boolean signalsOnlyFirstProcess() {
    return false;
  }

  /** Whether a daemon starts the container, so that it inherits nothing from the task. */
  default boolean usesDaemon(ContainerSpec.Engine engine) {
    return false;
  }
}
