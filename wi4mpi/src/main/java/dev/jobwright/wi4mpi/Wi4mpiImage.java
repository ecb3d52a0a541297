package dev.jobwright.wi4mpi;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Setup;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Spack;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Version;
import java.util.List;

/**
 * Wi4MPI in an image, installed through Spack. Later steps that call {@code mpicc} build against
 * its interface, and the MPI is chosen when the container runs.
 *
 * <pre>{@code
 * ImageSpec.builder("omb-wi4mpi", "docker.io/library/debian:12")
 *     .step(Wi4mpiImage.of("4.0.1"))
 *     .step(OsuBenchmarks.of("7.5.2"))
 *     .step(Wi4mpiImage.entrypoint())
 * }</pre>
 */
@AutoValue
public abstract class Wi4mpiImage implements BuildingBlock {
  /** Where the image has Wi4MPI: the image root of a job's translation. */
  public static final String ROOT = "/usr/local/wi4mpi";

  private static final String DEFAULT_SPACK = "1.2.2";

  /**
   * The first commit of spack-packages that fetches the archives of 4.x with their generated code.
   */
  private static final String RECIPES_FOR_4 = "b43fa3bed1b5157dfe668d6e716f8b663efc4e7c";

  Wi4mpiImage() {}

  /** The release of Wi4MPI. */
  public abstract String version();

  /** The Spack that installs it. */
  public abstract Spack spack();

  /** This release, such as {@code 4.0.1}, through a release of Spack that has it. */
  public static Wi4mpiImage of(String version) {
    if (Version.of(NameFormat.RELEASE.check("wi4mpi.version", version)).isBefore(3, 6, 5)) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "wi4mpi.version",
          "the mpicc of Wi4MPI " + version + " cannot get through a configure script",
          "use 3.6.5 or later");
    }
    return new AutoValue_Wi4mpiImage(version, Spack.of(DEFAULT_SPACK));
  }

  /**
   * An entrypoint that puts Wi4MPI first on the {@code PATH}, even on one that was passed to the
   * container, then becomes the container's command with its arguments intact.
   */
  public static BuildingBlock entrypoint() {
    return BuildingBlock.entrypoint(Setup.source(ROOT + "/share/wi4mpi/setup-env.sh"));
  }

  /** The same release, through this Spack. */
  public final Wi4mpiImage withSpack(Spack spack) {
    // The recipes of those releases end at Wi4MPI 3.6.4.
    if (Version.of(spack.version()).isBefore(1, 2) && spack.recipes().isEmpty()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "wi4mpi.spack",
          "Spack " + spack.version() + " has no recipe for Wi4MPI " + version(),
          "use Spack 1.2.0 or later, or name newer recipes");
    }
    return new AutoValue_Wi4mpiImage(version(), spack);
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(ROOT);
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    String spec = "wi4mpi@" + version();
    boolean needsNewRecipes = spack().recipes().isEmpty() && Version.of(version()).major() >= 4;
    return List.of(
        (needsNewRecipes ? spack().withRecipes(RECIPES_FOR_4) : spack())
            .withInstall(Copies.plus(spack().install(), spec).toArray(String[]::new)),
        // A fixed path, so that neither a job nor a container has to ask Spack.
        Instruction.run(
            "prefix=$(spack location --install-dir " + spec + ")", "ln -s \"$prefix\" " + ROOT),
        Instruction.env("WI4MPI_ROOT", ROOT),
        Instruction.env("WI4MPI_CC", "gcc"),
        Instruction.env("WI4MPI_CXX", "g++"),
        Instruction.env("WI4MPI_FC", "gfortran"),
        Scripts.prependToPath(ROOT + "/bin"));
  }
}
