package dev.jobwright.core.internal.image;

import dev.jobwright.core.Setup;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;

/** See {@link BuildingBlock#entrypoint}. */
public record EntrypointBlock(List<Setup> setup) implements RootBlock {
  private static final String PATH = "/usr/local/bin/entrypoint";

  public EntrypointBlock {
    setup = List.copyOf(setup);
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    return Copies.plus(runtimeSteps(image), Instruction.entrypoint(PATH));
  }

  @Override
  public List<ImageStep> runtimeSteps(ImageContext image) {
    return List.of(
        Instruction.run(
            Scripts.write(PATH, EntrypointScript.of(setup)),
            "chmod 755 " + PATH,
            "/bin/bash -n " + PATH));
  }
}
