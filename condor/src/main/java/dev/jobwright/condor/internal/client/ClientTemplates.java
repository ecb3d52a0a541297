package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.util.ResourceFiles;

/** The templates and fixed files of this package. */
final class ClientTemplates {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> ClientTemplates.class.getResourceAsStream(file));

  private ClientTemplates() {}
}
