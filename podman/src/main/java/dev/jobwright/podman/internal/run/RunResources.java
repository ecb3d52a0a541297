package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.container.CommandTemplate;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The resources of this package. */
final class RunResources {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> RunResources.class.getResourceAsStream(file));

  static final CommandTemplate STEP =
      new CommandTemplate(OutputTemplate.replaceable(FILES, Templates.Output.PODMAN));

  private RunResources() {}
}
