package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Prefix;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Optional;

/**
 * Builds and installs a tarball with {@code configure}, {@code make} and {@code make install}, and
 * removes the sources in the same layer.
 *
 * <pre>{@code
 * Autotools.of("https://example.org/solver-1.0.tar.gz").withSha256(sum).withConfigure("CC=mpicc")
 * }</pre>
 */
@AutoValue
public abstract class Autotools implements BuildingBlock {
  Autotools() {}

  /** The tarball: a URL, or a file in the build context. */
  public abstract String source();

  /** The checksum that the tarball must have. */
  public abstract Optional<String> sha256();

  /** Where it is installed. */
  public abstract String prefix();

  /** The further arguments of {@code configure}. */
  public abstract List<String> configure();

  /** Installs this tarball under {@code /usr/local}: a URL, or a file in the build context. */
  public static Autotools of(String source) {
    SourceCode.checkLocation("autotools.source", source);
    return new AutoValue_Autotools(source, Optional.empty(), Prefix.DEFAULT, List.of());
  }

  /** The same build, which stops unless the tarball has this checksum. */
  public final Autotools withSha256(String checksum) {
    return new AutoValue_Autotools(
        source(), Optional.of(NameFormat.SHA256.check("sha256", checksum)), prefix(), configure());
  }

  /** The same build, installed here. The {@code PATH} and the loader are set to find it. */
  public final Autotools withPrefix(String prefix) {
    return new AutoValue_Autotools(
        source(), sha256(), NameFormat.PREFIX.check("autotools.prefix", prefix), configure());
  }

  /** The same build, with these arguments of {@code configure}. */
  public final Autotools withConfigure(String... arguments) {
    return new AutoValue_Autotools(
        source(), sha256(), prefix(), Scripts.withoutPrefix("configure", "--prefix", arguments));
  }

  @Override
  public final Packages needs() {
    return Scripts.toBuild(tarball());
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(prefix());
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return steps(image, List.of());
  }

  /** The steps, with further commands in the same layer. */
  final List<ImageStep> steps(ImageContext image, List<String> afterwards) {
    List<String> commands = Scripts.autotools(prefix(), configure(), Optional.empty());
    return new Prefix(prefix())
        .install("autotools", tarball(), Copies.plusAll(commands, afterwards), image);
  }

  private SourceCode tarball() {
    return SourceCode.archive(source(), sha256());
  }
}
