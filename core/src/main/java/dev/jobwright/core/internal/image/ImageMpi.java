package dev.jobwright.core.internal.image;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.MpiBuild;
import java.util.Optional;

/** Tells which MPI a block installs. */
public final class ImageMpi {
  private ImageMpi() {}

  /** Empty for a block that installs none. */
  public static Optional<Mpi> of(BuildingBlock block, ImageContext image) {
    if (block instanceof MpiBuild build) {
      return new MpiRecipe(build).mpi(image);
    }
    return block instanceof MpiBlock packaged ? Optional.of(packaged.mpi(image)) : Optional.empty();
  }
}
