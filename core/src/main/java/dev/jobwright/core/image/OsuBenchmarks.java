package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.BlockTemplates;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The OSU micro-benchmarks, built with the {@code mpicc} that an earlier step or the base provides.
 * {@code osu_bw} and the others are linked into {@code /usr/local/bin}.
 */
@AutoValue
public abstract class OsuBenchmarks implements BuildingBlock {
  private static final String DOWNLOADS =
      "https://mvapich.cse.ohio-state.edu/download/mvapich/osu-micro-benchmarks-";

  /** As Spack's recipe lists them. */
  private static final Map<String, String> CHECKSUMS =
      Map.of(
          "5.6.2", "2ecb90abd85398786823c0716d92448d7094657d3f017c65d270ffe39afc7b95",
          "5.9", "d619740a1c2cc7c02a9763931546b320d0fa4093c415ff3873c2958e121c0609",
          "6.2", "bb9dbc87dcf8ec6785977a61f6fceee8febf1a682488eaab4c58cf50e4fa985f",
          "7.3", "8fa25b8aaa34e4b07ab3a4f30b7690ab46b038b08d204a853a9b6aa7bdb02f2f",
          "7.4", "1edd0c2efa61999409bfb28740a7f39689a5b42b1a1b4c66d1656e5637f7cefc",
          "7.5", "1cf84ac5419456202757a757c5f9a4f5c6ecd05c65783c7976421cfd6020b3b3",
          "7.5.1", "160d0d5e3c3cb022520ecb247e9875bb0973b1d3cadccd6c17624f8407c52e22",
          "7.5.2", "618de3d0b1122f73a9229177d2da1e5cd62e431190580cb915f2605849cbbbdc");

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
    return build().steps(List.of(BlockTemplates.LINK_OSU));
  }

  private Autotools build() {
    String suffix = version().equals("5.7.1") ? ".tgz" : ".tar.gz";
    Autotools build =
        Autotools.of(source().orElse(DOWNLOADS + version() + suffix))
            .withConfigure(
                Copies.plusAll(List.of("CC=mpicc", "CXX=mpicxx"), configure())
                    .toArray(String[]::new));
    return sha256()
        .or(() -> Optional.ofNullable(source().isEmpty() ? CHECKSUMS.get(version()) : null))
        .map(build::withSha256)
        .orElse(build);
  }
}
