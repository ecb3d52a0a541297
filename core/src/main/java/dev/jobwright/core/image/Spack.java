package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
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
  /** Not /opt/spack: a host's tree that is mounted at its own path would hide the image's. */
  private static final String DEFAULT_ROOT = "/usr/local/spack";

  private static final String REPOSITORY = "https://github.com/spack/spack.git";

  Spack() {}

  /** The release. */
  public abstract String version();

  /** Where Spack and all that it installs lie. */
  public abstract String root();

  /** The Git repository that Spack is cloned from. */
  public abstract String repository();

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
  public final List<ImageStep> steps(ImageContext image) {
    List<String> commands = new ArrayList<>();
    commands.add(
        String.join(
            " ",
            "git clone --depth 1 --branch v" + version(),
            "--",
            Shell.POSIX.quote(repository()),
            root()));
    // Settings and recipes would go into root's home, which no other user can read.
    if (!holdsItsRecipes()) {
      commands.add("spack repo set --scope site --destination " + root() + "/var/recipes builtin");
    }
    recipes()
        .ifPresent(
            id -> commands.add("spack repo update --scope site --commit " + id + " builtin"));
    commands.add("spack compiler find --scope site");
    install().forEach(spec -> commands.add("spack install --fail-fast " + Shell.POSIX.quote(spec)));
    commands.add("spack clean --stage --downloads");
    return List.of(
        Instruction.env("SPACK_ROOT", root()),
        Scripts.prependToPath(root() + "/bin"),
        Instruction.run(commands));
  }

  private boolean holdsItsRecipes() {
    return version().startsWith("0.");
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder version(String version);

    abstract Builder root(String root);

    abstract Builder repository(String url);

    abstract Builder recipes(String commit);

    abstract Builder install(List<String> specs);

    abstract Spack build();
  }
}
