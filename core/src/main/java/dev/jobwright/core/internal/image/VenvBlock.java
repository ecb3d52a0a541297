package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.regex.Pattern;

/** Python, and the virtual environment that {@link Pip} installs into where there is no conda. */
record VenvBlock() implements RootBlock {
  /** As in venv.sh. */
  static final String PREFIX = Prefix.of("venv");

  /** These keep a Python of their own on the PATH. */
  private static final Pattern HAS_PYTHON =
      Pattern.compile("python|pytorch|tensorflow|conda|miniforge");

  @Override
  public List<ImageStep> steps(ImageContext image) {
    // Packages that come as source are compiled against the headers.
    Packages python =
        Packages.of("ca-certificates", "python3")
            .with(PackageManager.APT, "python3-dev", "python3-venv")
            .with(PackageManager.DNF, "python3-devel");
    return unlessBaseHas(
        python,
        image,
        Instruction.run(BlockTemplates.FILES.shell("venv.sh").lines().toList()),
        Instruction.env("VIRTUAL_ENV", PREFIX),
        Scripts.prependToPath(PREFIX + "/bin"));
  }

  @Override
  public List<String> installs() {
    return List.of(PREFIX);
  }

  /** The import fails if this base has another Python than the environment was made with. */
  @Override
  public List<ImageStep> runtimeSteps(ImageContext image) {
    return unlessBaseHas(
        Packages.of("ca-certificates", "python3"),
        image,
        Instruction.exec(PREFIX + "/bin/python", "-c", "import pip"));
  }

  private static List<ImageStep> unlessBaseHas(
      Packages python, ImageContext image, ImageStep... rest) {
    return HAS_PYTHON.matcher(image.base()).find()
        ? List.of(rest)
        : Copies.plusAll(List.of(python), List.of(rest));
  }
}
