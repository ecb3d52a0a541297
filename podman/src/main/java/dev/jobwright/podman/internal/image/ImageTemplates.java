package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The templates of this package. */
public final class ImageTemplates {
  private static final ResourceFiles FILES =
      ResourceFiles.of(ImageTemplates.class::getResourceAsStream);

  public static final OutputTemplate DOCKERFILE =
      OutputTemplate.replaceable(FILES, Templates.Output.DOCKERFILE);

  static final Layout INSTALL_APT = Layout.load(FILES, "install-apt.ftl");
  static final Layout INSTALL_DNF = Layout.load(FILES, "install-dnf.ftl");
  static final Layout INSTALL_MICRODNF = Layout.load(FILES, "install-microdnf.ftl");
  static final Layout INSTALL_YUM = Layout.load(FILES, "install-yum.ftl");

  private ImageTemplates() {}
}
