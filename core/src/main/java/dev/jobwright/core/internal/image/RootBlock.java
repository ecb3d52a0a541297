package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;

/** A block that changes the system, and so has to run as root. */
public interface RootBlock extends BuildingBlock {
  @Override
  default boolean needsRoot() {
    return true;
  }
}
