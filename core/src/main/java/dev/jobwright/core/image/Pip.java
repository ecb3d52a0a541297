package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.PipRecipe;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Optional;

/**
 * Python packages. They go into the environment of an earlier {@link Conda} block, or else into a
 * virtual environment in {@code /usr/local/venv}, which is first on the {@code PATH}.
 *
 * <pre>{@code
 * Pip.of("tqdm==4.67.1", "./wheels/solver-1.0-py3-none-any.whl")
 * Pip.of().withFile("requirements.txt")
 * }</pre>
 */
@AutoValue
public abstract class Pip implements BuildingBlock {
  Pip() {}

  /** The requirements. One that begins with {@code ./} is a path in the build context. */
  public abstract List<String> packages();

  /** A requirements file in the build context. */
  public abstract Optional<String> file();

  /** The further arguments of {@code pip install}. */
  public abstract List<String> options();

  /** These packages. */
  public static Pip of(String... packages) {
    return new AutoValue_Pip(
        NameFormat.REQUIREMENT.checkAll("packages", packages), Optional.empty(), List.of());
  }

  /** The same packages, and those of this file. */
  public final Pip withFile(String file) {
    return new AutoValue_Pip(packages(), Optional.of(Require.notBlank("file", file)), options());
  }

  /** The same packages, with these arguments of {@code pip install}, such as {@code --no-deps}. */
  public final Pip withOptions(String... options) {
    return new AutoValue_Pip(
        packages(), file(), Scripts.withoutPrefix("options", "--prefix|--target|--user", options));
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return new PipRecipe(this).steps(image);
  }
}
