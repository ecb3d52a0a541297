package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.BlockTemplates;
import dev.jobwright.core.internal.image.Checksums;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.StageContext;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Spack at a fixed release, on the {@code PATH}, and the specs that it installs.
 *
 * <pre>{@code
 * Spack.of("1.2.2").withInstall("hdf5 ~mpi")
 * }</pre>
 */
@AutoValue
public abstract class Spack implements BuildingBlock {
  /** Not /opt/spack: a host's Spack is often mounted there, and would hide the image's. */
  private static final String DEFAULT_ROOT = "/usr/local/spack";

  private static final String REPOSITORY = "https://github.com/spack/spack.git";

  Spack() {}

  /** The release. */
  public abstract String version();

  /** The directory of Spack and of all that it installs. */
  public abstract String root();

  /** The Git repository that Spack is cloned from. */
  public abstract String repository();

  /**
   * The commit that the release's tag must name. If empty, Jobwright checks the commit that it
   * knows for that release of the official repository, if any.
   */
  public abstract Optional<String> commit();

  /** The commit of {@code spack-packages}; if empty, the branch that the release names. */
  public abstract Optional<String> recipes();

  /** The specs to install. */
  public abstract List<String> install();

  abstract Builder toBuilder();

  /** This release, such as {@code 1.2.2}. */
  public static Spack of(String version) {
    return new AutoValue_Spack.Builder()
        .version(NameFormat.RELEASE.check("spack.version", version.replaceFirst("^v", "")))
        .root(DEFAULT_ROOT)
        .repository(REPOSITORY)
        .install(List.of())
        .build();
  }

  /** The same Spack, in this directory. */
  public final Spack withRoot(String directory) {
    return toBuilder().root(NameFormat.PREFIX.check("spack.root", directory)).build();
  }

  /** The same Spack, cloned from this mirror. */
  public final Spack withRepository(String url) {
    return toBuilder().repository(Require.notBlank("spack.repository", url)).build();
  }

  /** The same Spack, which stops the build unless the release's tag names this commit. */
  public final Spack withCommit(String commit) {
    return toBuilder().commit(NameFormat.COMMIT.check("spack.commit", commit)).build();
  }

  /** The same Spack, with the package recipes of this commit of {@code spack-packages}. */
  public final Spack withRecipes(String commit) {
    if (holdsItsRecipes()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "spack.recipes",
          "Spack " + version() + " holds its recipes itself",
          "leave them out, or use Spack 1.0.0 or later");
    }
    return toBuilder().recipes(NameFormat.COMMIT.check("spack.recipes", commit)).build();
  }

  /** The same Spack, which installs these specs. */
  public final Spack withInstall(String... specs) {
    for (String spec : specs) {
      if (!spec.matches("\\w\\P{Cntrl}*")) {
        throw Require.invalid(
            "spack.install",
            Report.quote(spec) + " is not a spec",
            "begin with the package's name, as in \"hdf5@1.14 ~mpi\"");
      }
    }
    return toBuilder().install(List.of(specs)).build();
  }

  @Override
  public final Packages needs() {
    return Scripts.compilers(
            "bzip2", "ca-certificates", "file", "git", "patch", "python3", "unzip", "zstd")
        .with(PackageManager.APT, "gfortran", "lsb-release", "xz-utils")
        .with(PackageManager.DNF, "findutils", "gcc-gfortran", "gzip", "tar", "xz");
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(root());
  }

  /** Spack itself is a Python program, which {@code spack load} runs. */
  @Override
  public final List<ImageStep> runtimeSteps(ImageContext image) {
    return List.of(Packages.of("python3"));
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    Optional<String> pinned =
        commit()
            .or(
                () ->
                    Checksums.of("spack", version())
                        .filter(known -> repository().equals(REPOSITORY)));
    if (pinned.isEmpty()) {
      StageContext.warnOfUnpinned(
          image,
          repository(),
          "add the commit of the tag v" + version() + "; git ls-remote prints it");
    }
    if (!holdsItsRecipes() && recipes().isEmpty()) {
      StageContext.warnOfUnpinned(
          image, "spack-packages", "add recipes, with a commit of that repository");
    }
    Map<String, Object> values = new HashMap<>();
    values.put("version", version());
    values.put("repository", BlockTemplates.word(repository()));
    values.put("root", root());
    values.put("separateRecipes", !holdsItsRecipes());
    pinned.ifPresent(commit -> values.put("commit", commit));
    recipes().ifPresent(commit -> values.put("recipes", commit));
    values.put("specs", BlockTemplates.words(install()));
    return List.of(
        Instruction.env("SPACK_ROOT", root()),
        Scripts.prependToPath(root() + "/bin"),
        Instruction.run(BlockTemplates.SPACK.lines(values, Shell.POSIX)));
  }

  private boolean holdsItsRecipes() {
    return version().startsWith("0.");
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder version(String version);

    abstract Builder root(String root);

    abstract Builder repository(String url);

    abstract Builder commit(String commit);

    abstract Builder recipes(String commit);

    abstract Builder install(List<String> specs);

    abstract Spack build();
  }
}
