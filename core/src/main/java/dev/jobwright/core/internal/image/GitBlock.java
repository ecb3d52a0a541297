package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Source;
import java.util.List;

/** See {@link BuildingBlock#git}. */
public record GitBlock(Source source, String directory) implements RootBlock {
  public GitBlock {
    NameFormat.PREFIX.check("to", directory);
  }

  @Override
  public Packages needs() {
    return SourceCode.of(source).needs();
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    return SourceCode.of(source).into(directory, List.of(), image);
  }
}
