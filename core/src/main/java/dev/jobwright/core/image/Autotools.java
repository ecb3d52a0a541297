package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.BlockTemplates;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private static final String DEFAULT_PREFIX = "/usr/local";
  private static final String TARBALL = "/tmp/autotools.tar";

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
    Require.notBlank("autotools.source", source);
    if (source.contains("://") && !source.matches("(https?|ftp)://[^\\s\\p{Cntrl}]+")) {
      throw Require.invalid(
          "autotools.source",
          Report.quote(source) + " is not a URL that can be downloaded",
          "use https, http or ftp with no blanks, or name a file in the build's folder");
    }
    return new AutoValue_Autotools(source, Optional.empty(), DEFAULT_PREFIX, List.of());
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
    for (String argument : arguments) {
      if (argument.matches("(?s)--prefix(=.*)?")) {
        throw Require.refusal(
            CoreCode.CONFLICT,
            "configure",
            "the block sets --prefix itself, and must know it",
            "give it as the \"prefix\" of an autotools step");
      }
    }
    return new AutoValue_Autotools(source(), sha256(), prefix(), List.of(arguments));
  }

  @Override
  public final Packages needs() {
    Packages tools = isUrl() ? Scripts.compilers("ca-certificates", "wget") : Scripts.compilers();
    // Debian's smallest images have tar and gzip, and Red Hat's may lack what configure calls.
    tools = tools.with(PackageManager.DNF, "diffutils", "findutils", "gzip", "tar");
    return switch (source().replaceAll("(?s).*\\.(\\w+)(\\?.*)?", "$1")) {
      case "xz", "txz" -> tools.with(PackageManager.APT, "xz-utils").with(PackageManager.DNF, "xz");
      case "bz2", "tbz", "tbz2" -> everywhere(tools, "bzip2");
      case "zst" -> everywhere(tools, "zstd");
      default -> tools;
    };
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return steps(List.of());
  }

  /** The steps, with further commands at the end of the same layer. */
  final List<ImageStep> steps(List<String> afterwards) {
    List<ImageStep> steps = new ArrayList<>();
    Map<String, Object> values = new HashMap<>();
    if (isUrl()) {
      values.put("url", BlockTemplates.word(source()));
    } else {
      steps.add(Copy.of(source(), TARBALL));
    }
    values.put("tarball", TARBALL);
    sha256().ifPresent(sum -> values.put("sha256", sum));
    values.put("prefix", prefix());
    values.put("arguments", configure().stream().map(BlockTemplates::word).toList());
    values.put(
        "afterwards",
        Encoded.each(Copies.plusAll(Scripts.registerLibraries(prefix() + "/lib"), afterwards)));
    steps.add(Instruction.run(BlockTemplates.AUTOTOOLS.lines(values, Shell.POSIX)));
    if (!prefix().equals(DEFAULT_PREFIX) && !prefix().equals("/usr")) {
      steps.add(Scripts.prependToPath(prefix() + "/bin"));
    }
    return steps;
  }

  private boolean isUrl() {
    return source().contains("://");
  }

  private static Packages everywhere(Packages packages, String name) {
    return packages.with(PackageManager.APT, name).with(PackageManager.DNF, name);
  }
}
