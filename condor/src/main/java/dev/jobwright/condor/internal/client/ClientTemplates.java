package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;

/** The templates and fixed files of this package. */
final class ClientTemplates {
  static final ResourceFiles FILES = ResourceFiles.of(ClientTemplates.class::getResourceAsStream);

  static final Layout DRY_RUN = Layout.load(FILES, "dry-run.ftl");
  static final Layout WRITE_FILES = Layout.load(FILES, "write-files.ftl");

  private ClientTemplates() {}
}
