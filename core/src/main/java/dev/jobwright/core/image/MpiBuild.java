package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.MpiRecipe;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Prefix;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Optional;

/**
 * Open MPI, MPICH, PMIx or UCX, built from source. An MPI is built against the PMIx and the UCX of
 * earlier steps. Versions that do not fit each other, or the site's scheduler, are refused.
 *
 * <pre>{@code
 * MpiBuild.openMpi("5.0.7").withPmix("4.2.9")
 * }</pre>
 */
@AutoValue
public abstract class MpiBuild implements BuildingBlock {
  /** What can be built. More may be added. */
  public enum Library {
    /** Open MPI. */
    OPEN_MPI,
    /** MPICH. */
    MPICH,
    /** PMIx, through which a scheduler starts the ranks. */
    PMIX,
    /** UCX, through which ranks use InfiniBand and RoCE. */
    UCX
  }

  MpiBuild() {}

  /** What is built. */
  public abstract Library library();

  /** The release. */
  public abstract String version();

  /** A URL or a file in the build context, in place of the project's own download. */
  public abstract Optional<String> source();

  /** The checksum of the tarball; if empty, that of the project's own download, where known. */
  public abstract Optional<String> sha256();

  /** Where it is installed: by default a folder of its name in {@code /usr/local}. */
  public abstract String prefix();

  /** The further arguments of {@code configure}. */
  public abstract List<String> configure();

  /** The release of PMIx that an MPI is built against. */
  public abstract Optional<String> pmix();

  abstract Builder toBuilder();

  /** This release of Open MPI, such as {@code 5.0.7}. */
  public static MpiBuild openMpi(String version) {
    return of(Library.OPEN_MPI, version);
  }

  /** This release of MPICH, such as {@code 4.3.2}. */
  public static MpiBuild mpich(String version) {
    return of(Library.MPICH, version);
  }

  /** This release of PMIx, such as {@code 4.2.9}. */
  public static MpiBuild pmix(String version) {
    return of(Library.PMIX, version);
  }

  /** This release of UCX, such as {@code 1.19.1}. */
  public static MpiBuild ucx(String version) {
    return of(Library.UCX, version);
  }

  /** The same release, from a mirror or from a file in the build context. */
  public final MpiBuild withSource(String source) {
    return toBuilder().source(SourceCode.checkLocation("source", source)).build();
  }

  /** The same build, which stops unless the tarball has this checksum. */
  public final MpiBuild withSha256(String checksum) {
    return toBuilder().sha256(NameFormat.SHA256.check("sha256", checksum)).build();
  }

  /** The same build, installed here. */
  public final MpiBuild withPrefix(String prefix) {
    return toBuilder().prefix(NameFormat.PREFIX.check("prefix", prefix)).build();
  }

  /** The same build, with these arguments of {@code configure}. */
  public final MpiBuild withConfigure(String... arguments) {
    MpiRecipe.checkArguments(library(), List.of(arguments));
    return toBuilder().configure(Scripts.withoutPrefix("configure", "--prefix", arguments)).build();
  }

  /**
   * The same MPI, with this release of PMIx, which is built first unless an earlier step has it.
   */
  public final MpiBuild withPmix(String version) {
    if (!MpiRecipe.isMpi(library())) {
      throw Require.refusal(
          CoreCode.CONFLICT, "pmix", "only an MPI is built against PMIx", "remove it");
    }
    return toBuilder().pmix(pmix(version).version()).build();
  }

  @Override
  public final Packages needs() {
    return new MpiRecipe(this).needs();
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
  public final List<ImageStep> runtimeSteps(ImageContext image) {
    return new MpiRecipe(this).runtimeSteps();
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    return new MpiRecipe(this).steps(image);
  }

  private static MpiBuild of(Library library, String version) {
    return new AutoValue_MpiBuild.Builder()
        .library(library)
        .version(MpiRecipe.checkVersion(library, version))
        .prefix(Prefix.of(MpiRecipe.name(library)))
        .configure(List.of())
        .build();
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder library(Library library);

    abstract Builder version(String version);

    abstract Builder source(String source);

    abstract Builder sha256(String checksum);

    abstract Builder prefix(String prefix);

    abstract Builder configure(List<String> arguments);

    abstract Builder pmix(String version);

    abstract MpiBuild build();
  }
}
