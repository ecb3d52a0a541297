package dev.jobwright.core.image;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Setup;
import dev.jobwright.core.internal.image.CompilersBlock;
import dev.jobwright.core.internal.image.EntrypointBlock;
import dev.jobwright.core.internal.image.GitBlock;
import dev.jobwright.core.internal.image.MpiBlock;
import dev.jobwright.core.internal.image.TimeZoneBlock;
import dev.jobwright.core.internal.image.UserBlock;
import java.util.List;
import java.util.OptionalInt;

/**
 * A piece of an image that stands for several steps. The ones with options are {@link CMakeBuild},
 * {@link Autotools}, {@link SourceBuild}, {@link MpiBuild}, {@link Conda}, {@link Pip}, {@link
 * OsuBenchmarks} and {@link Spack}. Your own can be a lambda:
 *
 * <pre>{@code
 * BuildingBlock numpy = image -> List.of(
 *     Packages.of("python3-pip"), Instruction.exec("pip", "install", "numpy==2.1.3"));
 * }</pre>
 */
@FunctionalInterface
public non-sealed interface BuildingBlock extends ImageStep {
  /**
   * The steps that the block stands for, which may be blocks again. The same context must give the
   * same steps. A {@link dev.jobwright.core.RefusedException} is reported at the block's place.
   */
  List<ImageStep> steps(ImageContext image);

  /**
   * The packages that the steps need. Those of neighbouring blocks are installed together, before
   * the first of the blocks. A package that needs one of your steps first, such as a new
   * repository, belongs among the steps.
   */
  default Packages needs() {
    return Packages.of();
  }

  /** Whether the steps must run as root. If so, an earlier {@code USER} is restored after them. */
  default boolean needsRoot() {
    return false;
  }

  /** The directories that the steps install into. A {@link RuntimeStage} copies them. */
  default List<String> installs() {
    return List.of();
  }

  /**
   * Steps that a {@link RuntimeStage} must run as root for this block, such as installing a program
   * that the block's own programs start. Shared libraries and variables need no step: the stage
   * takes care of them.
   */
  default List<ImageStep> runtimeSteps(ImageContext image) {
    return List.of();
  }

  /** The base's GNU compilers for these languages, with {@code make}. */
  static BuildingBlock compilers(Language... languages) {
    return new CompilersBlock(List.of(languages));
  }

  /**
   * Checks a Git repository out into a directory. Jobwright warns unless the revision is a full
   * commit id.
   */
  static BuildingBlock git(String url, String revision, String directory) {
    return new GitBlock(Source.git(url, revision), directory);
  }

  /** Sets the time zone, such as {@code Europe/Paris}. */
  static BuildingBlock timeZone(String zone) {
    return new TimeZoneBlock(zone);
  }

  /**
   * Open MPI or MPICH from the base's own packages, with a compiler for C and C++, and {@code
   * mpicc} and {@code mpirun} on the {@code PATH}.
   */
  static BuildingBlock mpi(Mpi.Implementation implementation) {
    return new MpiBlock(implementation);
  }

  /**
   * Adds a user with a home, who runs later steps and containers. Open MPI refuses to run as root.
   */
  static BuildingBlock nonRootUser(String name) {
    return new UserBlock(name, OptionalInt.empty());
  }

  /** The same, with this user id. */
  static BuildingBlock nonRootUser(String name, int uid) {
    return new UserBlock(name, OptionalInt.of(uid));
  }

  /**
   * An entrypoint that runs this set-up in bash, then becomes the container's command, with its
   * arguments intact. With no command, it opens bash.
   */
  static BuildingBlock entrypoint(Setup... setup) {
    return new EntrypointBlock(List.of(setup));
  }
}
