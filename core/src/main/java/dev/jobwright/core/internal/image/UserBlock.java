package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.OptionalInt;

/** See {@link BuildingBlock#nonRootUser(String)}. */
public record UserBlock(String name, OptionalInt uid) implements RootBlock {
  public UserBlock {
    NameFormat.NEW_USER.check("nonRootUser.name", name);
    uid.ifPresent(id -> Require.positive("nonRootUser.uid", id));
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    return Copies.plus(runtimeSteps(image), Instruction.user(name));
  }

  @Override
  public List<ImageStep> runtimeSteps(ImageContext image) {
    // --non-unique, since Ubuntu's images have a user 1000 already. --no-log-init, since a large id
    // would make the login logs huge.
    String id = uid.isPresent() ? "--non-unique --uid " + uid.getAsInt() + " " : "";
    Instruction add =
        Instruction.run("useradd --create-home --no-log-init --shell /bin/bash " + id + name);
    // Not among the block's needs, which would make every base name its package manager.
    return image instanceof StageContext stage && stage.isMinimal()
        ? List.of(Packages.of("shadow-utils"), add)
        : List.of(add);
  }
}
