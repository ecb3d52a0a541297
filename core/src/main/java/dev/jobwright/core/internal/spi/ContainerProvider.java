package dev.jobwright.core.internal.spi;

import dev.jobwright.core.ContainerSpec;

/** A container engine, found as a service. */
public interface ContainerProvider extends TemplateOwner {
  /** Whether this provider writes the command lines of that engine. */
  boolean runs(ContainerSpec.Engine engine);

  /**
   * The layer that runs a command in the container. It delivers the command's variables and mounts.
   */
  Layer layer(StepContainer container);
}
