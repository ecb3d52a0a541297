package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The template and the shell code of this package. */
public final class DefinitionTemplates {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> DefinitionTemplates.class.getResourceAsStream(file));

  public static final OutputTemplate DEFINITION =
      OutputTemplate.replaceable(FILES, Templates.Output.APPTAINER_DEF);

  private DefinitionTemplates() {}
}
