package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.BlockTemplates;
import dev.jobwright.core.internal.image.Checksums;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Optional;

/**
 * The OSU micro-benchmarks, built with the {@code mpicc} that an earlier step or the base provides.
 * {@code osu_bw} and the others are linked into {@code /usr/local/bin}.
 */
@AutoValue
public abstract class OsuBenchmarks implements BuildingBlock {
  private static final String DOWNLOADS =
      "https://mvapich.cse.ohio-state.edu/download/mvapich/osu-micro-benchmarks-";

  OsuBenchmarks() {}

  /** The release. */
  public abstract String version();

  /** A URL or a file in the build context, in place of the project's own download. */
  public abstract Optional<String> source();

  /** The checksum of the tarball; if empty, that of the project's own download, where known. */
  public abstract Optional<String> sha256();

  /** The further arguments of {@code configure}. */
  public abstract List<String> configure();

  /** This release, such as {@code 7.5.2}. */
  public static OsuBenchmarks of(String version) {
    return new AutoValue_OsuBenchmarks(
        NameFormat.OSU_RELEASE.check("osu.version", version),
        Optional.empty(),
        Optional.empty(),
        List.of());
  }

  /** The same release, from a mirror or from a file in the build context. */
  public final OsuBenchmarks withSource(String source) {
    return new AutoValue_OsuBenchmarks(
        version(), Optional.of(Autotools.of(source).source()), sha256(), configure());
  }

  /** The same build, which stops unless the tarball has this checksum. */
  public final OsuBenchmarks withSha256(String checksum) {
    return new AutoValue_OsuBenchmarks(
        version(), source(), build().withSha256(checksum).sha256(), configure());
  }

  /** The same build, with these arguments of {@code configure}, such as {@code --enable-rocm}. */
  public final OsuBenchmarks withConfigure(String... arguments) {
    List<String> checked = Autotools.of(DOWNLOADS).withConfigure(arguments).configure();
    return new AutoValue_OsuBenchmarks(version(), source(), sha256(), checked);
  }

  @Override
  public final Packages needs() {
    return build().needs();
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return build().steps(image, List.of(BlockTemplates.LINK_OSU));
  }

  @Override
  public final List<String> installs() {
    return build().installs();
  }

  private Autotools build() {
    String suffix = version().equals("5.7.1") ? ".tgz" : ".tar.gz";
    Autotools build =
        Autotools.of(source().orElse(DOWNLOADS + version() + suffix))
            .withConfigure(
                Copies.plusAll(List.of("CC=mpicc", "CXX=mpicxx"), configure())
                    .toArray(String[]::new));
    return sha256()
        .or(() -> Checksums.of("osu", version()).filter(known -> source().isEmpty()))
        .map(build::withSha256)
        .orElse(build);
  }
}
