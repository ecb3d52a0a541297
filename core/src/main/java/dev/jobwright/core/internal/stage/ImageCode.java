package dev.jobwright.core.internal.stage;

import dev.jobwright.core.internal.report.Code;

/** The codes that only images have. */
enum ImageCode implements Code {
  PACKAGE_MANAGER,
  BUILDING_BLOCK
}
