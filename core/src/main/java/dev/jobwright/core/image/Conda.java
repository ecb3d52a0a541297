package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.CondaRecipe;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Optional;

/**
 * A conda environment in {@code /usr/local/conda}, first on the {@code PATH}. A pinned micromamba
 * makes it, and is removed in the same layer. A later block adds to the same environment.
 *
 * <pre>{@code
 * Conda.of("python=3.12", "numpy")
 * Conda.of().withFile("environment.yml")
 * }</pre>
 */
@AutoValue
public abstract class Conda implements BuildingBlock {
  Conda() {}

  /** The packages, such as {@code numpy=2.1}. */
  public abstract List<String> packages();

  /** An environment file or lock file in the build context. */
  public abstract Optional<String> file();

  /** The channels; if empty, those of the file, or else conda-forge. */
  public abstract List<String> channels();

  /** A micromamba program, as a URL or a file in the build context, in place of the pinned one. */
  public abstract Optional<String> installer();

  /** The checksum of that installer. */
  public abstract Optional<String> sha256();

  abstract Builder toBuilder();

  /** These packages. */
  public static Conda of(String... packages) {
    return new AutoValue_Conda.Builder()
        .packages(NameFormat.REQUIREMENT.checkAll("packages", packages))
        .channels(List.of())
        .build();
  }

  /** The same packages, after those of this file. */
  public final Conda withFile(String file) {
    return toBuilder().file(Require.notBlank("file", file)).build();
  }

  /** The same packages, from these channels only: names or URLs, the preferred one first. */
  public final Conda withChannels(String... channels) {
    return toBuilder().channels(NameFormat.CHANNEL.checkAll("channels", channels)).build();
  }

  /** The same packages, installed by this micromamba. */
  public final Conda withInstaller(String urlOrFile) {
    return toBuilder().installer(SourceCode.checkLocation("installer", urlOrFile)).build();
  }

  /** The same block, which stops unless its installer has this checksum. */
  public final Conda withSha256(String checksum) {
    return toBuilder().sha256(NameFormat.SHA256.check("sha256", checksum)).build();
  }

  @Override
  public final Packages needs() {
    return installer().map(SourceCode::isUrl).orElse(true)
        ? Packages.of("ca-certificates", "wget")
        : Packages.of("ca-certificates");
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(CondaRecipe.PREFIX);
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return new CondaRecipe(this).steps(image);
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder packages(List<String> packages);

    abstract Builder file(String file);

    abstract Builder channels(List<String> channels);

    abstract Builder installer(String installer);

    abstract Builder sha256(String checksum);

    abstract Conda build();
  }
}
