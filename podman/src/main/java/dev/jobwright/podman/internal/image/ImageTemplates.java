package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The templates of this package. */
public final class ImageTemplates {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> ImageTemplates.class.getResourceAsStream(file));

  public static final OutputTemplate DOCKERFILE =
      OutputTemplate.replaceable(FILES, Templates.Output.DOCKERFILE);

  private ImageTemplates() {}
}
