package dev.jobwright.core.internal.image;

import dev.jobwright.core.internal.report.Code;

/** The codes that only images have. */
public enum ImageCode implements Code {
  PACKAGE_MANAGER,
  BUILDING_BLOCK,
  UNPINNED_DOWNLOAD,
  RUNTIME_STAGE
}
