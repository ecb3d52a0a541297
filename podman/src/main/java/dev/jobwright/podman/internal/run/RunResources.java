package dev.jobwright.podman.internal.run;

import dev.jobwright.core.internal.util.ResourceFiles;

/** The resources of this package. */
final class RunResources {
  static final ResourceFiles FILES = ResourceFiles.of(RunResources.class::getResourceAsStream);

  private RunResources() {}
}
